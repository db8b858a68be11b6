package io.idlewind.operators.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A running command and everything that it starts. Closing it ends them all, so that none outlives the task.
 *
 * <p>The JVM can neither make a process group nor act once it has been killed, so {@code supervise.sh} stands between
 * it and the command.
 */
public final class Child implements AutoCloseable {
    /** More than the supervisor's own periods of grace. */
    private static final Duration STOPPING = Duration.ofSeconds(10);
    /** Only a process that hid from the supervisor can keep the output open for this long. */
    private static final Duration DRAINING = Duration.ofSeconds(3);

    private static final Executor THREADS = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("idlewind-child").factory());

    private final Process supervisor;
    private final CompletableFuture<Void> drained = new CompletableFuture<>();

    private Child(Process supervisor) {
        this.supervisor = supervisor;
    }

    /** Starts the command with no input. Its standard output and error go to {@code output}, in the order written. */
    public static Child start(Command command, OutputStream output) throws IOException {
        String launch = command.launchScript();
        Child child = new Child(Supervisors.take(command.directVariables(), command.inherits(), THREADS));
        THREADS.execute(() -> child.pump(output));
        OutputStream orders = child.supervisor.getOutputStream();
        String mark = child.supervisor.pid() + "-" + System.nanoTime();
        orders.write((mark + "\0" + launch + "\0").getBytes(UTF_8));
        orders.flush();
        return child;
    }

    private void pump(OutputStream output) {
        try (InputStream printed = supervisor.getInputStream()) {
            printed.transferTo(output);
            drained.complete(null);
        } catch (IOException | RuntimeException e) {
            drained.completeExceptionally(e);
        }
    }

    /** Waits for the command to end and for its output, and gives its exit status: 128 + n after signal n. */
    public int await() throws InterruptedException, IOException {
        int status = supervisor.waitFor();
        try {
            drained.get(DRAINING.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException("cannot read the command's output", e.getCause());
        } catch (TimeoutException heldOpen) {
            drained.complete(null);
        }
        return status;
    }

    /** Runs the action, on another thread, once the command has ended. */
    public void whenEnded(Runnable action) {
        var _ = supervisor.onExit().thenRun(action);
    }

    /** Has the command stopped, and does not wait for that. */
    public void dismiss() {
        try {
            supervisor.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGTERM to whatever still runs, then SIGKILL, and waits. It does so on an interrupted thread too. */
    @Override
    public void close() {
        if (!supervisor.isAlive()) {
            return;
        }
        // These include any that left the group and dropped the mark, which the supervisor cannot find.
        List<ProcessHandle> descendants = supervisor.descendants().toList();
        dismiss();
        supervisor
                .onExit()
                .completeOnTimeout(supervisor, STOPPING.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        descendants.forEach(ProcessHandle::destroyForcibly);
        supervisor.toHandle().destroyForcibly();
        drained.exceptionally(_ -> null)
                .completeOnTimeout(null, DRAINING.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
