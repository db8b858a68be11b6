package io.idlewind.operators.amazon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.idlewind.operators.http.JsonValues;
import io.idlewind.operators.sdk.Replies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Answers the real SDK on loopback, in the services' JSON, REST and query protocols. */
final class FakeAws implements AutoCloseable {
    /** The operation is its name or, in a REST protocol, the method and path. */
    record Request(String operation, String query, JsonNode body) {
        String text(String pointer) {
            return body.at(pointer).asText();
        }
    }

    record Reply(int status, Map<String, String> headers, String body) {
        /** The connection is cut after the request has had its effect. */
        static final Reply NONE = new Reply(0, Map.of(), "");

        /** JSON is written with single quotes. */
        static Reply of(String format, Object... values) {
            return new Reply(200, Map.of(), String.format(format.replace('\'', '"'), values));
        }

        static Reply error(int status, String code) {
            return new Reply(
                    status, Map.of("x-amzn-ErrorType", code), "{\"__type\":\"" + code + "\",\"message\":\"no\"}");
        }

        static Reply xml(String operation, String result) {
            return new Reply(
                    200,
                    Map.of(),
                    "<%1$sResponse><%1$sResult>%2$s</%1$sResult></%1$sResponse>".formatted(operation, result));
        }

        static Reply xmlError(String code, String message) {
            return new Reply(
                    400,
                    Map.of(),
                    "<ErrorResponse><Error><Code>%s</Code><Message>%s</Message></Error></ErrorResponse>"
                            .formatted(code, message));
        }
    }

    private final Map<String, Function<Request, Reply>> routes = new ConcurrentHashMap<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    FakeAws() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    /** The operation is a regular expression. */
    void on(String operation, Function<Request, Reply> reply) {
        routes.put(operation, reply);
    }

    /** Gives the replies in turn, and the last one from then on. */
    void on(String operation, Reply... replies) {
        AtomicInteger next = new AtomicInteger();
        on(operation, _ -> replies[Math.min(next.getAndIncrement(), replies.length - 1)]);
    }

    void on(String operation, String... replies) {
        on(
                operation,
                Stream.of(replies)
                        .map(json -> new Reply(200, Map.of(), json.replace('\'', '"')))
                        .toArray(Reply[]::new));
    }

    List<Request> received(String operation) {
        return requests.stream()
                .filter(request -> request.operation().matches(operation))
                .toList();
    }

    Request only(String operation) {
        assertThat(received(operation)).hasSize(1);
        return received(operation).getFirst();
    }

    String connection() {
        return connection("http://127.0.0.1:" + server.getAddress().getPort());
    }

    static String connection(String endpoint) {
        return "{\"conn_type\": \"aws\", \"login\": \"testing\", \"password\": \"dummy-key\", \"extra\": {\"region_name\": \"us-east-1\", \"endpoint_url\": \""
                + endpoint + "\"}}";
    }

    static JsonNode json(String singleQuoted) {
        return Replies.parse(singleQuoted.replace('\'', '"'), singleQuoted);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = read(exchange);
            requests.add(request);
            Reply reply = routes.entrySet().stream()
                    .filter(route -> request.operation().matches(route.getKey()))
                    .findFirst()
                    .map(route -> route.getValue().apply(request))
                    .orElse(Reply.error(403, "AccessDeniedException"));
            if (reply.status() != 0) {
                reply.headers().forEach(exchange.getResponseHeaders()::add);
                // A connection that is kept meets delayed acknowledgements, at 40 ms a request.
                exchange.getResponseHeaders().add("Connection", "close");
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private static Request read(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String query = requireNonNullElse(exchange.getRequestURI().getQuery(), "");
        if (body.startsWith("Action=")) {
            ObjectNode form = JsonValues.MAPPER.createObjectNode();
            Splitter.on('&')
                    .withKeyValueSeparator('=')
                    .split(body)
                    .forEach((key, value) -> form.put(key, URLDecoder.decode(value, UTF_8)));
            return new Request(form.path("Action").asText(), query, form);
        }
        String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
        return new Request(
                target != null
                        ? target.substring(target.lastIndexOf('.') + 1)
                        : exchange.getRequestMethod() + " "
                                + exchange.getRequestURI().getPath(),
                query,
                body.startsWith("{") ? JsonValues.MAPPER.readTree(body) : JsonValues.MAPPER.valueToTree(body));
    }
}
