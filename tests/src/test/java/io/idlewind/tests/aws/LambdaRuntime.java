package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One Lambda environment: a handler under the real runtime client, in a process and a folder of its own. */
public final class LambdaRuntime implements AutoCloseable {
    private static final String INVOCATIONS = "/2018-06-01/runtime/invocation/";

    private static final String NATIVE_LIBRARY =
            "com.amazonaws.services.lambda.runtime.api.client.runtimeapi.NativeClient.JNI";

    /** What the handler returned, or else the error that Lambda would report. */
    public record Reply(boolean failed, JsonNode body) {}

    private record Invocation(String payload, Duration timeout) {}

    private final String handler;
    private final String classPath;
    private final Path folder;
    private final Map<String, String> environment;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> waiting = new CompletableFuture<>();
    private HttpServer api;
    private BlockingQueue<Invocation> next;
    private volatile Process process;
    private volatile CompletableFuture<Reply> reply;
    private volatile boolean closed;

    /** The function is named as in the template. */
    LambdaRuntime(String function, String classPath, Path folder, Map<String, String> environment) throws IOException {
        handler = Emulator.template()
                .json()
                .at("/Resources/" + function + "/Properties/Handler")
                .asText();
        this.classPath = classPath;
        this.folder = Files.createDirectories(folder);
        this.environment = environment;
        start();
    }

    /** As Lambda does, it starts a new process if the last has died, and kills one that overstays its timeout. */
    public synchronized Reply invoke(String payload, Duration timeout) throws IOException, InterruptedException {
        if (!process.isAlive() && !closed) {
            api.stop(0);
            start();
        }
        reply = new CompletableFuture<>();
        next.add(new Invocation(payload, timeout));
        try {
            CompletableFuture.anyOf(reply, process.onExit()).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException _) {
            kill();
        }
        return reply.getNow(new Reply(true, Json.VALUES.createObjectNode().put("errorMessage", "the runtime exited")));
    }

    /** Returns once the handler has been made and waits for its first invocation, or has died. */
    Object awaitInit() {
        return CompletableFuture.anyOf(waiting, process.onExit()).join();
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** The folder that stands for its {@code /tmp}. */
    public Path disk() {
        return folder.resolve("tmp");
    }

    /** All that it has printed. */
    public String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    /** Its AWS calls, as {@link CallRecorder} notes them. */
    public List<String> calls() throws IOException {
        Path calls = folder.resolve("calls");
        return Files.exists(calls) ? Files.readAllLines(calls) : List.of();
    }

    @Override
    public void close() {
        closed = true;
        kill();
        api.stop(0);
        threads.shutdownNow();
    }

    private void start() throws IOException {
        Bundles.remove(disk());
        BlockingQueue<Invocation> invocations = new LinkedBlockingQueue<>();
        next = invocations;
        api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        api.setExecutor(threads);
        api.createContext(INVOCATIONS + "next", exchange -> handOver(exchange, invocations));
        // After SnapStart's priming the client waits here to be restored.
        api.createContext("/2018-06-01/runtime/restore/next", exchange -> exchange.sendResponseHeaders(200, -1));
        api.createContext("/", this::takeReply);
        api.start();
        Path root = Files.createDirectories(folder.resolve("task"));
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + Files.createDirectories(disk()),
                        "-D" + CallRecorder.FILE_PROPERTY + "=" + folder.resolve("calls"),
                        "-D" + NATIVE_LIBRARY + "=" + unpackNativeLibrary(),
                        "-cp",
                        classPath,
                        AWSLambda.class.getName(),
                        handler)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("output").toFile()));
        Map<String, String> variables = builder.environment();
        variables.keySet().retainAll(Set.of("PATH"));
        variables.putAll(environment);
        variables.put("AWS_LAMBDA_RUNTIME_API", "127.0.0.1:" + api.getAddress().getPort());
        variables.put("LAMBDA_TASK_ROOT", root.toString());
        variables.put("TMPDIR", disk().toString());
        process = builder.start();
    }

    /** Left to themselves, all clients unpack it to one path, and crash each other. */
    private Path unpackNativeLibrary() throws IOException {
        String chip = System.getProperty("os.arch").equals("aarch64") ? "aarch_64" : "x86_64";
        return Files.write(
                folder.resolve("client.so"),
                Resources.toByteArray(Resources.getResource("jni/libaws-lambda-jni.linux-" + chip + ".so")));
    }

    private void handOver(HttpExchange exchange, BlockingQueue<Invocation> invocations) throws IOException {
        waiting.complete(null);
        try (exchange) {
            Invocation invocation = invocations.take();
            Map.of(
                            // The client crashes without a content type.
                            "Content-Type",
                            "application/json",
                            "Lambda-Runtime-Aws-Request-Id",
                            UUID.randomUUID().toString(),
                            "Lambda-Runtime-Deadline-Ms",
                            Long.toString(
                                    Instant.now().plus(invocation.timeout()).toEpochMilli()),
                            "Lambda-Runtime-Invoked-Function-Arn",
                            "arn:aws:lambda:us-east-1:123456789012:function:test")
                    .forEach(exchange.getResponseHeaders()::add);
            byte[] payload = invocation.payload().getBytes(UTF_8);
            exchange.sendResponseHeaders(200, payload.length);
            exchange.getResponseBody().write(payload);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private void takeReply(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply given = new Reply(
                    exchange.getRequestURI().getPath().endsWith("/error"),
                    Json.VALUES.readTree(exchange.getRequestBody()));
            exchange.sendResponseHeaders(202, -1);
            reply.complete(given);
        }
    }
}
