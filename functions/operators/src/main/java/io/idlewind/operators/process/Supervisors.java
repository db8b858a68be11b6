package io.idlewind.operators.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Starts {@code supervise.sh}. That takes longer than a short command does, so one is started ahead of its need. */
final class Supervisors {
    private static final String SCRIPT = script();
    private static final AtomicReference<@Nullable CompletableFuture<Process>> SPARE = new AtomicReference<>();

    static {
        // The JVM would put off its exit for the thread that waits on the process.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            Process unneeded = spare();
            if (unneeded != null) {
                unneeded.destroy();
            }
        }));
    }

    private Supervisors() {}

    /** A supervisor that waits for its command. It has these variables, and the worker's own if it inherits. */
    static Process take(Map<String, String> variables, boolean inherits, Executor background) {
        if (!inherits || !variables.isEmpty()) {
            return start(variables, inherits);
        }
        Process spare = spare();
        CompletableFuture<Process> next = new CompletableFuture<>();
        if (SPARE.compareAndSet(null, next)) {
            var _ = next.completeAsync(() -> start(Map.of(), true), background);
        }
        return spare != null && spare.isAlive() ? spare : start(Map.of(), true);
    }

    private static @Nullable Process spare() {
        CompletableFuture<Process> spare = SPARE.getAndSet(null);
        return spare == null ? null : spare.exceptionally(_ -> null).join();
    }

    private static Process start(Map<String, String> variables, boolean inherits) {
        // With -p, BASH_ENV and SHELLOPTS reach the command and do not act on the supervisor.
        ProcessBuilder builder = new ProcessBuilder(Command.BASH, "-pc", SCRIPT, "idlewind").redirectErrorStream(true);
        if (!inherits) {
            builder.environment().clear();
        }
        builder.environment().putAll(variables);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static String script() {
        try {
            return Resources.toString(Resources.getResource(Supervisors.class, "supervise.sh"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
