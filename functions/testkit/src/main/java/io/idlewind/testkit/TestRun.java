package io.idlewind.testkit;

import io.idlewind.api.Alert;
import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.api.XCom;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.notice.Announcement;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.JavaTypes;
import io.idlewind.engine.tries.XComBag;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run of a DAG under test, as it stands whenever it is asked. A task is named by its id, and an instance of a mapped
 * task as {@code load[2]}. A failed assertion shows every task's state, and the logs of those that matter.
 */
public final class TestRun {
    private final Inspector inspector;
    private final Blobs blobs;
    private final RunKey key;

    TestRun(Engine engine, RunKey key) {
        inspector = engine.inspector();
        blobs = engine.ports().blobs();
        this.key = key;
    }

    public String id() {
        return key.runId();
    }

    public Instant logicalDate() {
        return key.logicalDate();
    }

    public RunState state() {
        return run().state();
    }

    public TaskState stateOf(String task) {
        return view(task).state();
    }

    /** Every task's state, by id. */
    public Map<String, TaskState> states() {
        Map<String, TaskState> states = new LinkedHashMap<>();
        views().forEach(task -> states.put(task.ref().toString(), task.state()));
        return states;
    }

    /** How many tries of the task have started. */
    public int triesOf(String task) {
        return view(task).tryNumber();
    }

    /** A task's result, as the type that it returned; null if there is none. */
    public @Nullable Object resultOf(String task) {
        return xcom(task, XCom.RETURN_VALUE);
    }

    public <T> @Nullable T resultOf(String task, Class<T> type) {
        return Json.VALUES.convertValue(resultOf(task), type);
    }

    /** What a task pushed under a key. A mapped task gives the list of its instances' values. */
    public @Nullable Object xcom(String task, String name) {
        if (!run().graph().find(task).filter(node -> node.isMapped()).isPresent()) {
            return valueOf(view(task), name);
        }
        return views().filter(view -> view.ref().id().equals(task))
                .map(view -> valueOf(view, name))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The logs of all of a task's tries, one after another. */
    public String logOf(String task) {
        TaskView view = view(task);
        return IntStream.rangeClosed(1, view.tryNumber())
                .mapToObj(number -> inspector.attempt(new TryKey(key, view.ref(), number)))
                .flatMap(Optional::stream)
                .map(attempt -> inspector.log(attempt, 0))
                .collect(Collectors.joining());
    }

    /** What the run's callbacks, and its tasks', were told. */
    public List<Alert> alerts() {
        return inspector.notices(key).stream()
                .flatMap(notice -> notice.errand() instanceof Notice.Callback callback && callback.position() == 0
                        ? Stream.of(new Announcement(notice.subject(), callback.kind(), callback.reason()).alert())
                        : Stream.empty())
                .toList();
    }

    public TestRun assertSucceeded() {
        return check(state() == RunState.SUCCESS, "expected the run to succeed", null);
    }

    public TestRun assertFailed() {
        return check(state() == RunState.FAILED, "expected the run to fail", null);
    }

    public TestRun assertState(String task, TaskState expected) {
        return check(
                stateOf(task) == expected,
                "expected '" + task + "' to be " + expected + ", but it is " + stateOf(task),
                task);
    }

    /** Compares as JSON, so a record equals the map of its components. */
    public TestRun assertResult(String task, @Nullable Object expected) {
        return assertXCom(task, XCom.RETURN_VALUE, expected);
    }

    public TestRun assertXCom(String task, String name, @Nullable Object expected) {
        Object actual = xcom(task, name);
        return check(
                Objects.equals(actual, expected) || Objects.equals(asJson(actual), asJson(expected)),
                "expected the " + name + " of '" + task + "' to be " + expected + ", but it is " + actual,
                task);
    }

    public TestRun assertLogged(String task, String text) {
        return check(logOf(task).contains(text), "expected '" + task + "' to log \"" + text + "\"", task);
    }

    @Override
    public String toString() {
        return "run " + key + " (" + state() + "): " + states();
    }

    private TestRun check(boolean holds, String complaint, @Nullable String subject) {
        if (holds) {
            return this;
        }
        StringBuilder message = new StringBuilder(complaint).append("\n").append(this);
        states().forEach((task, state) -> {
            if (task.equals(subject) || state == TaskState.FAILED || state == TaskState.UP_FOR_RETRY) {
                message.append("\n--- the log of ")
                        .append(task)
                        .append(" ---\n")
                        .append(logOf(task).stripTrailing());
            }
        });
        throw new AssertionError(message.toString());
    }

    private static @Nullable Object asJson(@Nullable Object value) {
        try {
            return Json.VALUES.readValue(Json.VALUES.writeValueAsString(value), Object.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Object valueOf(TaskView task, String name) {
        XComBag.Entry entry = task.attempt() == null
                ? null
                : XComBag.of(task.attempt(), blobs).get(name);
        return entry == null
                ? null
                : entry.read(
                        blobs,
                        JavaTypes.complete(
                                Object.class,
                                JavaTypes.named(entry.type(), getClass().getClassLoader())));
    }

    private Stream<TaskView> views() {
        Run run = run();
        return inspector.inDetail(run, inspector.tasks(run));
    }

    private TaskView view(String task) {
        return inspector.task(run(), TaskRef.parse(task));
    }

    private Run run() {
        return inspector.run(key);
    }
}
