package io.idlewind.tests.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.reflect.Reflection;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.cli.console.ConsoleServer;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Installation;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The JSON API, over the engine on a virtual clock. */
class ApiTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String ETL = """
            etl:
              schedule: "@daily"
              start_date: 2026-06-01
              catchup: true
              params: {api_key: hunter2}
              tasks:
                extract: {operator: BashOperator, bash_command: x}
                copy: {operator: BashOperator, expand: {bash_command: [a, b, c]}, dependencies: [extract]}
                load: {operator: BashOperator, bash_command: x, dependencies: [copy]}
            """;

    private record StandIn(Engine engine, String options) implements Installation {
        @Override
        public void pause() {}

        @Override
        public void close() {}
    }

    @TempDir
    Path folder;

    private final Map<String, Operator<?>> bodies = new HashMap<>();
    private final List<String> reads = new CopyOnWriteArrayList<>();
    private final MemoryRuntime runtime = new MemoryRuntime(
            Instant.parse("2026-06-03T12:00:00Z"),
            Map.of(),
            task -> Optional.of(bodies.getOrDefault(task.task().id(), _ -> Outcome.done())));
    private ConsoleServer server;

    /** The console has an engine of its own, as on a stack, and what it asks of the store and the blobs is noted. */
    @BeforeEach
    void start() throws IOException {
        Ports ports = runtime.engine().ports();
        Ports noted = new Ports(
                noting(Store.class, ports.store()),
                ports.queue(),
                noting(Blobs.class, ports.blobs()),
                ports.secrets(),
                null,
                ports.time(),
                ports.host());
        server = new ConsoleServer(new StandIn(new Engine(noted), " --stack test"), 0, List::of);
    }

    @AfterEach
    void stop() {
        server.close();
        runtime.close();
    }

    @Test
    void refusesWrongTokensHostsAndOrigins() throws Exception {
        String token = "Authorization: Bearer " + token();
        assertThat(status("/api/dags", "Host: localhost:1", token)).isEqualTo(200);
        assertThat(status("/api/dags", "Host: localhost:1", "Origin: http://localhost:1", token))
                .isEqualTo(200);
        assertThat(status("/api/dags", "Host: localhost:1")).isEqualTo(401);
        assertThat(status("/api/dags", "Host: localhost:1", token + "0")).isEqualTo(401);
        assertThat(status("/api/dags", "Host: localhost.example.com", token)).isEqualTo(403);
        assertThat(status("/", "Host: example.com")).isEqualTo(403);
        assertThat(status("/api/dags", "Host: localhost:1", "Origin: http://localhost:2", token))
                .isEqualTo(403);
        assertThat(status("/api/dags", "Host: localhost:1", "Origin: null", token))
                .isEqualTo(403);
        assertThat(status("/api/pause?dag=etl&paused=true", "Host: localhost", token))
                .isEqualTo(405);
        assertThat(status("/../Pages.class", "Host: localhost")).isEqualTo(404);
    }

    @Test
    void aGridTakesTheSameFewRequestsWhateverItsSize() throws Exception {
        bodies.put("copy", task -> task.task().mapIndex() == 1 ? Outcome.failed("no") : Outcome.done());
        deploy(ETL.replace("2026-06-01", "2026-02-01"));

        JsonNode grid = get("grid?dag=etl&limit=100");
        assertThat(reads).containsExactly("get", "read", "query");
        assertThat(grid.get("runs")).hasSize(100);
        assertThat(grid.at("/runs/0/states").asText()).isEqualTo("s*u");
        assertThat(grid.at("/runs/0/mapped/copy")).hasToString("{\"success\":2,\"failed\":1}");

        JsonNode rest =
                get("grid?dag=etl&limit=100&until=" + encoded(grid.get("older").asText()));
        assertThat(rest.get("runs")).hasSize(23);
        assertThat(rest.get("older").isNull()).isTrue();
    }

    @Test
    void homeRereadsOnlyAFewQuietDagsAtATime() throws Exception {
        deploy(IntStream.range(0, 80)
                .mapToObj(n -> "d" + n + ": {tasks: {a: {operator: EmptyOperator}}}\n")
                .collect(Collectors.joining()));
        assertThat(get("dags?limit=2").findValuesAsText("dag_id")).containsExactly("d0", "d1");
        assertThat(get("dags").get("dags")).hasSize(80);

        runtime.run(new Trigger("d7", "unseen", null, Map.of()));
        reads.clear();
        get("dags");
        assertThat(reads).hasSize(27);
        get("dags");
        get("dags");
        assertThat(get("dags").findValuesAsText("run_id")).containsExactly("unseen");
    }

    @Test
    void homeSaysWhatIsLateAndWhatASuccessHides() throws Exception {
        bodies.put("fails", _ -> Outcome.failed("no"));
        deploy("""
                a_hides:
                  schedule: "@hourly"
                  start_date: 2026-06-01
                  tasks:
                    fails: {operator: BashOperator, bash_command: x}
                    last: {operator: EmptyOperator, trigger_rule: all_done, dependencies: [fails]}
                b_slow:
                  schedule: "@once"
                  start_date: 2026-06-01
                  tasks:
                    fails: {operator: BashOperator, bash_command: x, retries: 1, retry_delay: 1 day, sla: 1 hour}
                """);
        JsonNode hiding = get("dags").at("/dags/0");
        assertThat(hiding.at("/runs/0/run_state").asText()).isEqualTo("success");
        assertThat(hiding.at("/runs/0/failed_tasks").asInt()).isOne();
        assertThat(hiding.get("late").isNull()).isTrue();

        runtime.outage(Duration.ofMinutes(90));
        assertThat(get("dags").findValuesAsText("reason"))
                .containsExactly(
                        "a scheduled run is overdue",
                        "fails is past its SLA of " + Durations.inWords(Duration.ofHours(1)));

        String run = "'dag': 'b_slow', 'run': 'scheduled__2026-06-01T00:00:00+00:00'";
        post("cancel", run);
        runtime.advance(Duration.ofMinutes(1));
        assertThat(post("clear", run).get("total").asInt()).isOne();
        assertThat(get("dags").at("/dags/1/late").isNull()).isTrue();
    }

    @Test
    void previewsChangeNothingAndActionsDoWhatTheySaid() throws Exception {
        bodies.put("load", _ -> Outcome.failed("no"));
        deploy(ETL);
        String run = "'dag': 'etl', 'run': 'scheduled__2026-06-03T00:00:00+00:00'";
        String range = "'dag': 'etl', 'from': '2026-05-31', 'to': '2026-06-01', 'rerun': 'failed'";
        reads.clear();

        assertThat(post("clear", run + ", 'tasks': ['copy[1]'], 'downstream': true, 'dry_run': true")
                        .findValuesAsText("task_id"))
                .containsExactly("copy[1]", "load");
        assertThat(post("mark", run + ", 'failed_only': true, 'state': 'success', 'dry_run': true")
                        .findValuesAsText("task_id"))
                .containsExactly("load");
        assertThat(post("backfill", range + ", 'dry_run': true").findValuesAsText("action"))
                .containsExactly("run", "rerun");
        assertThat(post("trigger", "'dag': 'etl', 'run': 'mine', 'dry_run': true")
                        .get("exists")
                        .asBoolean())
                .isFalse();
        assertThat(post("cancel", run + ", 'dry_run': true").get("ended").asBoolean())
                .isTrue();
        post("pause", "'dag': 'etl', 'paused': true, 'dry_run': true");
        assertThat(post("clear", run + ", 'dryrun': true").at("/errors/0").asText())
                .startsWith("'dryrun' is not an argument");
        assertThat(reads).doesNotContain("put", "delete");

        bodies.clear();
        post("mark", run + ", 'failed_only': true, 'state': 'success'");
        post("backfill", range);
        post("trigger", "'dag': 'etl', 'run': 'mine'");
        assertThat(post("trigger", "'dag': 'etl', 'run': 'mine'")
                        .at("/errors/0")
                        .asText())
                .contains("exists");
        runtime.advance(Duration.ofMinutes(2));
        assertThat(get("grid?dag=etl").findValuesAsText("run_state"))
                .containsExactly("success", "success", "failed", "success", "success");

        post("pause", "'dag': 'etl', 'paused': true");
        runtime.advance(Duration.ofDays(2));
        assertThat(post("pause", "'dag': 'etl', 'paused': false, 'dry_run': true")
                        .get("due")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void latestNamesTheLatestRunUnlessOneIsSoNamed() throws Exception {
        deploy(ETL);
        String newest = "scheduled__2026-06-03T00:00:00+00:00";
        assertThat(get("run?dag=etl&run=latest").get("run_id").asText()).isEqualTo(newest);
        assertThat(get("grid?dag=etl&until=latest").at("/runs/0/run_id").asText())
                .isEqualTo(newest);
        assertThat(get("task?dag=etl&run=latest&task=load").get("state").asText())
                .isEqualTo("success");
        assertThat(post("clear", "'dag': 'etl', 'run': 'latest', 'dry_run': true")
                        .get("total")
                        .asInt())
                .isEqualTo(5);

        runtime.run(new Trigger("etl", "latest", Instant.parse("2026-06-01T06:00:00Z"), Map.of()));
        assertThat(get("run?dag=etl&run=latest").get("run_id").asText()).isEqualTo("latest");
    }

    @Test
    void aCancelledBackfillStartsNoMoreRuns() throws Exception {
        deploy(ETL.replace("x}", "x, retries: 1, retry_delay: 1 hour}"));
        bodies.put("extract", _ -> Outcome.failed("no"));
        String id = post("backfill", "'dag': 'etl', 'from': '2026-05-01', 'to': '2026-05-09', 'concurrency': 2")
                .get("backfill_id")
                .asText();
        runtime.advance(Duration.ofMinutes(1));
        String backfill = "'dag': 'etl', 'backfill': '" + id + "'";

        assertThat(post("cancel-backfill", backfill + ", 'dry_run': true").get("runs"))
                .hasSize(2);
        assertThat(get("dag?dag=etl").get("backfills")).hasSize(1);
        post("cancel-backfill", backfill);
        runtime.advance(Duration.ofHours(3));

        assertThat(get("dag?dag=etl").get("backfills")).isEmpty();
        assertThat(get("grid?dag=etl").findValuesAsText("run_state"))
                .containsExactly("success", "success", "success", "failed", "failed");
    }

    @Test
    void theTimeBeforeAClearIsNotWaiting() throws Exception {
        deploy(ETL);
        runtime.run(new Trigger("etl", "r", null, Map.of()));
        runtime.advance(Duration.ofHours(1));
        post("clear", "'dag': 'etl', 'run': 'r', 'tasks': ['load']");
        runtime.advance(Duration.ofMinutes(1));

        JsonNode tasks = get("timeline?dag=etl&run=r").get("tasks");
        assertThat(tasks.at("/0/ready_date").asText()).isEqualTo("2026-06-03T12:10:00+00:00");
        assertThat(tasks.at("/4/ready_date").asText()).isEqualTo("2026-06-03T13:10:00+00:00");
    }

    @Test
    void masksSensitiveKeysAndLeavesOutHugeValues() throws Exception {
        bodies.put("extract", task -> {
            task.xcom().push("access_token", "hunter2");
            task.xcom().push("huge", "x".repeat(300_000));
            return Outcome.success(Map.of("db", Map.of("password", "hunter2", "port", 5432)));
        });
        deploy(ETL);
        JsonNode preview = post("trigger", "'dag': 'etl', 'run': 'r', 'conf': {'secret': 'hunter2'}");
        runtime.advance(Duration.ZERO);

        JsonNode xcom = get("xcom?dag=etl&run=r&task=extract");
        assertThat(xcom.findValuesAsText("key")).containsExactlyInAnyOrder("access_token", "huge", "return_value");
        assertThat(xcom.toString()).contains("5432").doesNotContain("xxx");
        for (JsonNode answer : List.of(preview, xcom, get("run?dag=etl&run=r"), get("dag?dag=etl"))) {
            assertThat(answer.toString()).contains("***").doesNotContain("hunter2");
        }
    }

    @Test
    void aLogsWindowsJoinUpToTheWhole() throws Exception {
        bodies.put("a", task -> {
            IntStream.range(0, 9000).forEach(line -> task.log().info(line + " é😀".repeat(100)));
            return Outcome.done();
        });
        deploy("logs: {tasks: {a: {operator: BashOperator, bash_command: x}}}");
        runtime.run(new Trigger("logs", "r", null, Map.of()));
        String task = "?dag=logs&run=r&task=a";

        Deque<String> windows = new ArrayDeque<>();
        for (long to = Long.MAX_VALUE; to > 0; ) {
            JsonNode window = get("log" + task + "&to=" + to);
            windows.addFirst(window.get("text").asText());
            to = window.get("from").asLong();
        }
        String whole = send(request("log.txt" + task));
        assertThat(whole.lines().filter(line -> line.endsWith("😀")).count()).isEqualTo(9000);
        assertThat(windows.size()).isGreaterThan(20);
        assertThat(String.join("", windows).equals(whole)).isTrue();
        assertThat(whole.startsWith(get("log" + task + "&from=0").get("text").asText()))
                .isTrue();
    }

    @Test
    void anEditToAnotherDagIsNoNewVersion() throws Exception {
        deploy(ETL);
        String hash = runtime.engine().catalog().get("etl").definition();
        Files.writeString(folder.resolve("other.yaml"), "other: {tasks: {only: {operator: EmptyOperator}}}");
        deploy(ETL);
        assertThat(runtime.engine().catalog().get("etl").definition()).isNotEqualTo(hash);
        assertThat(get("versions?dag=etl").path("versions")).hasSize(1);
        assertThat(get("run?dag=etl&run=latest").path("version"))
                .isEqualTo(get("dag?dag=etl").path("version"));

        deploy(ETL.replace("[a, b, c]", "[a]"));
        assertThat(get("versions?dag=etl").path("versions")).hasSize(2);
    }

    private void deploy(String yaml) throws IOException {
        Files.writeString(folder.resolve("dag.yaml"), yaml);
        Loaded loaded = Definitions.load(folder, Map.of(), runtime.now());
        assertThat(loaded.hasErrors()).as("%s", loaded.report()).isFalse();
        runtime.engine().deployer().deploy(loaded.deployment(), Deployer.Mode.WITH_PAST);
        runtime.advance(Duration.ofMinutes(10));
    }

    private <T> T noting(Class<T> port, T real) {
        return Reflection.newProxy(port, (_, method, arguments) -> {
            reads.add(method.getName());
            return method.invoke(real, arguments);
        });
    }

    private JsonNode get(String route) throws Exception {
        return Json.VALUES.readTree(send(request(route)));
    }

    private JsonNode post(String route, String fields) throws Exception {
        return Json.VALUES.readTree(
                send(request(route).POST(HttpRequest.BodyPublishers.ofString("{" + fields.replace('\'', '"') + "}"))));
    }

    private HttpRequest.Builder request(String route) {
        return HttpRequest.newBuilder(URI.create(server.url()).resolve("/api/" + route))
                .header("Authorization", "Bearer " + token());
    }

    private static String send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
    }

    /** Through a socket, since the JDK's client sets Host itself. */
    private int status(String path, String... headers) throws IOException {
        URI address = URI.create(server.url());
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n")
                            .getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }

    private String token() {
        return URI.create(server.url()).getFragment().replace("token=", "");
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
