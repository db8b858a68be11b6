package io.idlewind.operators.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Joiner;
import io.idlewind.operators.process.Child;
import io.idlewind.operators.process.Command;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;

/**
 * A started Python, lent to one task at a time. Each task runs in a fork of it, so nothing carries over. One whose task
 * was stopped, crashed or left a process behind is not lent again: it ends, with all that it started.
 */
final class Interpreter implements AutoCloseable {
    /** Long enough to serve a burst of tasks, and short enough that an idle worker holds no Python. */
    private static final Executor AFTER_LIFETIME = CompletableFuture.delayedExecutor(30, SECONDS, Runnable::run);

    private static final Deque<Interpreter> IDLE = new ConcurrentLinkedDeque<>();

    static {
        // The JVM would put off its exit for the threads that wait on them.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> IDLE.forEach(Interpreter::expire)));
    }

    /** Where the next fork waits for its task. */
    private final Listener lobby;

    private final DividedOutput output;
    private final Child child;

    /** Completes when the task's process has ended, with whether the interpreter goes on. */
    private volatile CompletableFuture<Boolean> turn = new CompletableFuture<>();

    private volatile boolean expired;

    private Interpreter(OutputStream log) throws IOException {
        Path folder = PythonRuntime.folder();
        String divider = UUID.randomUUID().toString();
        output = new DividedOutput(divider, () -> turn.complete(true));
        output.sendTo(log);
        lobby = Listener.in(folder);
        String script = folder.resolve(PythonRuntime.SCRIPT).toString();
        Command python = new Command(
                List.of(PythonRuntime.interpreter(), "-u", script, lobby.address(), divider),
                Map.of("PYTHONIOENCODING", "utf-8:backslashreplace"),
                true,
                null);
        try {
            child = Child.start(python, output);
        } catch (IOException | RuntimeException e) {
            lobby.close();
            throw e;
        }
        child.whenEnded(() -> {
            lobby.close();
            turn.complete(false);
        });
        AFTER_LIFETIME.execute(this::expire);
    }

    /** Starts a task's process, with these variables added to the worker's own. What it prints goes to the log. */
    static Interpreter lend(Map<String, String> variables, OutputStream log) throws IOException, InterruptedException {
        for (Interpreter idle = IDLE.poll(); idle != null; idle = IDLE.poll()) {
            idle.turn = new CompletableFuture<>();
            idle.output.sendTo(log);
            if (idle.handOver(variables)) {
                return idle;
            }
            idle.close();
        }
        Interpreter started = new Interpreter(log);
        // If it takes no task, its exit status says why.
        var _ = started.handOver(variables);
        return started;
    }

    /** Runs the action once the task's process has ended. */
    void whenEnded(Runnable action) {
        var _ = turn.thenRun(action);
    }

    /** Whether the task's process ended within the time. */
    boolean endsWithin(Duration time) throws InterruptedException {
        try {
            turn.get(time.toMillis(), MILLISECONDS);
            return true;
        } catch (TimeoutException | ExecutionException _) {
            return false;
        }
    }

    /** Waits for the output of a task whose process has ended, and gives its exit status. */
    int await() throws InterruptedException, IOException {
        return turn.getNow(false) ? 0 : child.await();
    }

    /** Gives the interpreter back, or else stops it along with whatever of the task still runs. */
    @Override
    public void close() {
        if (!turn.getNow(false)) {
            child.close();
            return;
        }
        IDLE.push(this);
        if (expired) {
            expire();
        }
    }

    /** Returns whether a process took the task. If none did, nothing of the task has run. */
    private boolean handOver(Map<String, String> variables) throws InterruptedException {
        try (SocketChannel fork = lobby.accept()) {
            fork.write(UTF_8.encode(Joiner.on('\0').withKeyValueSeparator('=').join(variables)));
            return fork.shutdownOutput().read(ByteBuffer.allocate(1)) > 0;
        } catch (IOException endedOrInterrupted) {
            if (Thread.interrupted()) {
                child.close();
                throw new InterruptedException();
            }
            return false;
        }
    }

    private void expire() {
        expired = true;
        if (IDLE.remove(this)) {
            child.dismiss();
        }
    }
}
