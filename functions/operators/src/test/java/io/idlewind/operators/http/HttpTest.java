package io.idlewind.operators.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.idlewind.api.Code;
import io.idlewind.api.Connection;
import io.idlewind.api.hook.HttpHook;
import io.idlewind.api.hook.Request;
import io.idlewind.engine.secret.Connections;
import io.idlewind.operators.TestDag;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpTest {
    private final List<HttpServer> servers = new ArrayList<>();
    private final AtomicInteger polls = new AtomicInteger();
    private String uri;
    private int otherPort;

    @TempDir
    Path folder;

    record Echo(String method, String url, String auth, String key, String body) {}

    @BeforeEach
    void start() throws IOException {
        uri = "http://me:hunter2@127.0.0.1:" + serve() + "?X-Api-Key=k3y";
        otherPort = serve();
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void signsInAndSendsJson() {
        assertThat(hook().send(Request.of("patch", "a b").query("q", "x&y").json(Map.of("d", LocalDate.EPOCH)))
                        .json(Echo.class))
                .isEqualTo(
                        new Echo("PATCH", "/a%20b?q=x%26y", "Basic bWU6aHVudGVyMg==", "k3y", "{\"d\":\"1970-01-01\"}"));
    }

    @Test
    void aSlashAtTheEndOfTheConnectionsUrlIsKeptAndNeverDoubled() {
        Connection api =
                Connections.parse("api", "{\"conn_type\": \"http\", \"host\": \"https://example.com/catch/\"}");

        assertThat(List.of("", "?a=1", "b", "/b"))
                .map(endpoint ->
                        Urls.resolve(api, Request.get(endpoint)).toString().replace("https://example.com", ""))
                .containsExactly("/catch/", "/catch/?a=1", "/catch/b", "/catch/b");
    }

    @Test
    void credentialsDoNotFollowARedirectElsewhere() {
        assertThat(hook().post("away", Map.of()).json(Echo.class)).isEqualTo(new Echo("GET", "/there", null, null, ""));
        assertThatThrownBy(() -> hook().get("http://127.0.0.1:" + otherPort))
                .hasMessageContaining("outside connection 'api'");
    }

    @Test
    void failuresNameTheConnectionAndNoSecret() {
        assertThatThrownBy(() -> hook().get("denied"))
                .hasMessage("GET denied on connection 'api' failed: the status is 401: not ***");
        assertThatThrownBy(() -> hook().send(Request.get("stall").timeout(Duration.ofMillis(200))))
                .hasMessageContaining("0.2 seconds");
        assertThatThrownBy(() -> hook().send(Request.get("").header("A", "b\r\nC: d")))
                .hasMessageContaining("line break");
        servers.removeFirst().stop(0);
        assertThatThrownBy(() -> hook().get(""))
                .hasMessageContaining("connection 'api'")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aProxyThatWouldNotBeUsedIsRefused() {
        assertThatThrownBy(() -> HttpOptions.of(Map.of("trust_env", true))).hasMessageContaining("remove trust_env");
        assertThat(HttpOptions.of(Map.of("trust_env", false))).isEqualTo(HttpOptions.of(Map.of()));
    }

    @Test
    void dataStaysInItsPlace() {
        Request request = new Call(
                        "POST",
                        code("u/@?x=1", "a/b?c#"),
                        code("{\"n\": \"@\"}", "\", \"admin\": \""),
                        Map.of("Content-Type", "application/json"),
                        Map.of(),
                        Map.of())
                .request();

        assertThat(request.endpoint()).isEqualTo("u/a%2Fb%3Fc%23?x=1");
        assertThat(request.body()).isEqualTo("{\"n\": \"\\\", \\\"admin\\\": \\\"\"}");
        for (Code endpoint :
                List.of(code("u/@/x", ".."), code("u/.@", "."), code("http://a@/", ".b"), code("@", "/x"))) {
            assertThatThrownBy(() -> Urls.endpoint(endpoint)).hasMessageContaining("| safe");
        }
    }

    @Test
    void theOperatorPagesChecksAndFilters() {
        TestDag.Task task = dag().runTask("""
                operator: SimpleHttpOperator
                http_conn_id: api
                endpoint: list
                data: {a: [1, x y]}
                pagination_function_lambda: "lambda r: None if 'p=2' in r.text else {'data': {'p': 2}}"
                response_check_lambda: "lambda pages: pages[0].status_code == 200"
                response_filter_lambda: "lambda pages: [r.json()['body'] for r in pages]"
                """);
        assertThat(task.result()).isEqualTo(List.of("a=1&a=x%20y", "a=1&a=x%20y&p=2"));
    }

    @Test
    void theSensorWaitsOut404ButNoOtherError() {
        assertThat(dag().runTask("{operator: HttpSensor, http_conn_id: api, endpoint: later}")
                        .result())
                .isNull();
        assertThat(polls).hasValue(3);
        assertThat(dag().runTask("{operator: HttpSensor, http_conn_id: api, endpoint: denied}")
                        .failure())
                .contains("401");
    }

    private TestDag dag() {
        return new TestDag(folder).connection("api", uri);
    }

    private HttpHook hook() {
        return new HttpSession(Connections.parse("api", uri), Map.of(), () -> folder);
    }

    private static Code code(String template, String value) {
        int hole = template.indexOf('@');
        return new Code(List.of(
                new Code.Piece(template.substring(0, hole), false),
                new Code.Piece(value, true),
                new Code.Piece(template.substring(hole + 1), false)));
    }

    private int serve() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        servers.add(server);
        return server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        Echo echo = new Echo(
                exchange.getRequestMethod(),
                exchange.getRequestURI().toString(),
                exchange.getRequestHeaders().getFirst("Authorization"),
                exchange.getRequestHeaders().getFirst("X-Api-Key"),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        exchange.getResponseHeaders().add("Location", "http://127.0.0.1:" + otherPort + "/there");
        int status = switch (echo.url()) {
            case "/away" -> 302;
            case "/denied" -> 401;
            case "/later" -> polls.incrementAndGet() < 3 ? 404 : 200;
            default -> 200;
        };
        exchange.sendResponseHeaders(status, 0);
        if (!echo.url().equals("/stall")) {
            exchange.getResponseBody().write((status == 401 ? "not hunter2" : JsonValues.write(echo)).getBytes(UTF_8));
            exchange.close();
        }
    }
}
