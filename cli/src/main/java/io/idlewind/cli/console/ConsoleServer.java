package io.idlewind.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.ByteStreams;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.idlewind.cli.control.Installation;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.load.Problem;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The web console and its JSON API, on loopback. */
public final class ConsoleServer implements AutoCloseable {
    private static final int DEFAULT_PORT = 8080;

    private static final int MAX_BODY_BYTES = 1 << 20;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("console-", 0).factory());
    private final Guard guard = new Guard();
    private final Api api;
    private final HeadStart headStart;

    /**
     * Starts to listen.
     *
     * @param port 0 for any that is free; null for the usual one if that is free
     * @param problems what is wrong with the DAG files at present
     */
    public ConsoleServer(Installation installation, @Nullable Integer port, Supplier<List<Problem>> problems)
            throws IOException {
        if (port != null && (port < 0 || port > 65_535)) {
            throw new BadInput("--port is 1 to 65535, or 0 for any free port");
        }
        // The JDK sends headers and body apart, so without this each reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = listen(port);
        api = new Api(installation, problems, threads);
        headStart = new HeadStart(api, threads);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    /** The address to open. Its token is in the fragment, which a browser sends to no one. */
    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/#token=" + guard.token();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }

    private static HttpServer listen(@Nullable Integer port) throws IOException {
        InetAddress loopback = InetAddress.ofLiteral("127.0.0.1");
        try {
            return HttpServer.create(new InetSocketAddress(loopback, requireNonNullElse(port, DEFAULT_PORT)), 0);
        } catch (BindException e) {
            if (port == null) {
                return listen(0);
            }
            throw new BadInput(
                    "cannot listen on port " + port + " (" + e.getMessage() + "); choose another with --port", e);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = replyTo(exchange);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", reply.type());
            headers.set("Content-Security-Policy", WebFiles.POLICY);
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Cross-Origin-Resource-Policy", "same-origin");
            headers.set("Cross-Origin-Opener-Policy", "same-origin");
            headers.set("Referrer-Policy", "same-origin");
            headers.set("Cache-Control", "no-store");
            boolean bodiless =
                    exchange.getRequestMethod().equals("HEAD") || reply.body().isEmpty();
            exchange.sendResponseHeaders(
                    reply.status(), bodiless ? -1 : reply.body().size());
            if (!bodiless) {
                // In small writes, since the JDK keeps a buffer twice the size of the largest for each connection.
                ByteStreams.copy(reply.body().openStream(), exchange.getResponseBody());
            }
        }
    }

    private Reply replyTo(HttpExchange exchange) {
        String method = exchange.getRequestMethod();
        String path = exchange.getRequestURI().getRawPath();
        try {
            guard.checkSource(exchange.getRequestHeaders());
            if (path.equals("/")) {
                headStart.take(exchange.getRequestURI().getRawQuery());
            }
            if (!path.startsWith(Api.PREFIX)) {
                return WebFiles.at(path);
            }
            guard.checkToken(exchange.getRequestHeaders());
            headStart.await();
            return api.route(method, path)
                    .apply(
                            method.equals("POST")
                                    ? Request.ofJson(body(exchange))
                                    : Request.ofQuery(exchange.getRequestURI().getRawQuery()));
        } catch (Refusal e) {
            return Reply.error(e.status(), e);
        } catch (BadInput e) {
            return Reply.error(400, e);
        } catch (IOException | RuntimeException e) {
            return Reply.error(500, e);
        }
    }

    private static String body(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            throw new Refusal(413, "the request is past the limit of " + (MAX_BODY_BYTES >> 20) + " MB");
        }
        return new String(body, UTF_8);
    }
}
