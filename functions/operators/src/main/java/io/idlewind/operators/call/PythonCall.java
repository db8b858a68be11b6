package io.idlewind.operators.call;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.XCom;
import io.idlewind.operators.process.Environment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call of a Python function in a child process. The child asks its questions over a Unix socket, one JSON request
 * and reply to a connection, so that its threads and forks need no lock and its output is all its own.
 */
final class PythonCall {
    /** As an argument, it stands for the task's context. */
    static final Object CONTEXT = Map.of("__context__", true);

    private static final int REQUEST_BYTES = 256 << 20;
    /** How long threads and exit handlers may keep Python running after the function has ended. */
    private static final Duration EXITING = Duration.ofSeconds(5);

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(REQUEST_BYTES)
                    .maxNameLength(REQUEST_BYTES)
                    .maxDocumentLength(REQUEST_BYTES)
                    .build())
            .build());
    private static final ObjectReader REQUESTS =
            JSON.readerFor(Map.class).without(JsonParser.Feature.AUTO_CLOSE_SOURCE);

    private final TaskContext task;
    private final Invocation invocation;
    private @Nullable Map<?, ?> ending;

    PythonCall(TaskContext task, Invocation invocation) {
        this.task = task;
        this.invocation = invocation;
    }

    @Nullable
    Object run() throws IOException, InterruptedException {
        OutputStream log = task.log().stream();
        try (Listener server = Listener.in(PythonRuntime.folder());
                Interpreter python = Interpreter.lend(
                        Environment.of(task, Map.of("IDLEWIND_CHANNEL", server.address()), true), log)) {
            python.whenEnded(server::close);
            serve(server);
            if (ending == null) {
                throw new TaskFailure(describeExit(python.await()));
            }
            if (python.endsWithin(EXITING)) {
                python.await();
            } else {
                task.log().info("The function has ended; stopping the threads that it left running");
            }
            return result(ending);
        }
    }

    private void serve(Listener server) throws IOException, InterruptedException {
        try {
            while (ending == null) {
                try (SocketChannel asker = server.accept()) {
                    answer(asker);
                }
            }
            server.close();
        } catch (ClosedChannelException endedOrInterrupted) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    private void answer(SocketChannel asker) throws ClosedChannelException {
        try {
            Map<?, ?> request = REQUESTS.readValue(Channels.newInputStream(asker));
            JSON.writeValue(Channels.newOutputStream(asker), reply(request));
        } catch (StreamConstraintsException e) {
            throw new TaskFailure(
                    "a value from Python is past the limit of 256 MB for an XCom, or holds a number of"
                            + " over 1000 digits; write the data to S3 and pass its path",
                    e);
        } catch (ClosedChannelException interrupted) {
            throw interrupted;
        } catch (IOException e) {
            // The asker was killed. If it was more than a helper process, its exit will fail the task.
            task.log()
                    .info("A Python process went away while it was talking to the worker: "
                            + e.getClass().getSimpleName());
        }
    }

    private Map<String, ?> reply(Map<?, ?> request) {
        try {
            return Collections.singletonMap("value", Tags.encode(answer(request)));
        } catch (RuntimeException e) {
            return Map.of("error", requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private @Nullable Object answer(Map<?, ?> request) {
        String name = String.valueOf(request.get("name"));
        return switch (String.valueOf(request.get("ask"))) {
            case "call" -> PythonView.call(task, invocation);
            case "context" -> PythonView.context(task, invocation);
            case "task_ids" -> task.dag().taskIds();
            case "variable" -> task.variable(name).orElse(null);
            case "connection" ->
                task.findConnection(name).map(PythonView::connection).orElse(null);
            case "pull" ->
                task.xcom()
                        .pull(new XCom.Query(
                                request.get("task_ids"),
                                name,
                                request.get("map_indexes"),
                                request.get("default"),
                                (String) request.get("dag_id")));
            case "push" -> {
                task.xcom().push(name, request.get("value"));
                yield null;
            }
            case "label" -> {
                task.offerToLabel(name, request.get("value"));
                yield null;
            }
            case "mask" -> {
                task.log().mask(name);
                yield null;
            }
            case "end" -> {
                ending = request;
                yield null;
            }
            default -> throw new IllegalArgumentException("unknown request " + request.get("ask"));
        };
    }

    private static @Nullable Object result(Map<?, ?> ending) {
        String reason = String.valueOf(ending.get("reason"));
        return switch (String.valueOf(ending.get("how"))) {
            case "returned" -> ending.get("value");
            case "unstorable" -> new Unstorable(reason, Boolean.TRUE.equals(ending.get("truth")));
            case "done" -> Outcome.success(ending.get("value"));
            case "not_yet" -> Outcome.notYet();
            case "skipped" -> Outcome.skipped(reason);
            case "failed_for_good" -> Outcome.failedForGood(reason);
            default -> throw new TaskFailure(reason);
        };
    }

    private String describeExit(int status) {
        if (status == 126 || status == 127) {
            return "cannot run " + PythonRuntime.interpreter()
                    + "; install Python 3.9 or later, or set IDLEWIND_PYTHON to its path";
        }
        return "Python exited with status " + status + " before "
                + invocation.function().text() + " returned"
                + (status == 137 ? "; it was killed, perhaps for lack of memory" : "");
    }
}
