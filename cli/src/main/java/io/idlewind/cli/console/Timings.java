package io.idlewind.cli.console;

import com.google.common.collect.Comparators;
import io.idlewind.api.TaskState;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.RunReports;
import io.idlewind.engine.Engine;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.Try;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Where the time went: within one run, and from run to run. */
final class Timings {
    private static final int TIMELINE_ROWS = 3000;
    private static final int TIMELINE_INSTANCES = 100;
    private static final int DURATION_RUNS = 60;
    private static final int DURATION_INSTANCES = 25;

    private final Engine engine;
    private final Inspector inspector;

    Timings(Engine engine) {
        this.engine = engine;
        inspector = engine.inspector();
    }

    /** Each instance's start and end, with when it became free to start and when its first attempt began. */
    Fields timeline(Request request) {
        Run run = request.run(inspector);
        List<TaskView> tasks = inspector
                .inDetail(
                        run,
                        inspector
                                .tasks(run)
                                .filter(task -> task.ref().mapIndex() < TIMELINE_INSTANCES)
                                .limit(TIMELINE_ROWS))
                .toList();
        // The time between a failure and the clear that followed it is not time spent waiting.
        Instant reopened = run.record().life().pass() > 0 ? run.record().life().startedAt() : null;
        Map<TaskRef, Instant> ends = new HashMap<>();
        Map<String, Instant> lastEnds = new HashMap<>();
        List<Fields> rows = new ArrayList<>();
        for (TaskView task : tasks) {
            Node node = run.graph().node(task.ref().id());
            Try attempt = task.attempt();
            Instant first = attempt == null ? null : attempt.firstStart();
            boolean rerun = reopened != null && (first == null || !first.isBefore(reopened));
            Instant ready = node.upstream().stream()
                    .map(above -> above.isInStepWith(node)
                            ? ends.get(new TaskRef(above.id(), task.ref().mapIndex()))
                            : lastEnds.get(above.id()))
                    .filter(Objects::nonNull)
                    .reduce(rerun ? reopened : run.record().header().createdAt(), Comparators::max);
            // A task with no try, such as a skipped one, passes on the time at which it was decided.
            Instant end = attempt == null || attempt.endedAt() == null ? ready : attempt.endedAt();
            ends.put(task.ref(), end);
            lastEnds.merge(node.id(), end, Comparators::max);
            boolean waits = task.state() == TaskState.SCHEDULED || task.state() == TaskState.QUEUED;
            rows.add(TaskPages.instance(task)
                    .with("ready_date", first == null ? (waits ? ready : null) : Comparators.min(ready, first))
                    .with("first_start_date", first)
                    .with("sensor", node.task().kind() == TaskDefinition.Kind.SENSOR));
        }
        return RunReports.summary(run)
                .with("tasks", rows)
                .with("left_out", inspector.tasks(run).count() - rows.size());
    }

    /** How long recent runs took, or one task in them. A mapped task counts as the slowest of its first instances. */
    Fields durations(Request request) {
        String dagId = request.text("dag");
        engine.catalog().get(dagId);
        List<Run> runs = engine.runs().latest(dagId, null, DURATION_RUNS);
        String taskId = request.optional("task").orElse(null);
        if (taskId == null) {
            return new Fields()
                    .with(
                            "runs",
                            runs.stream()
                                    .map(run -> RunReports.summary(run).with("state", run.state()))
                                    .toList());
        }
        Map<RunKey, Try> slowest = new HashMap<>();
        inspector
                .attempts(runs.stream().flatMap(run -> firstTries(run, taskId)).toList())
                .forEach((key, attempt) -> slowest.merge(
                        key.run(), attempt, (one, other) -> took(other).compareTo(took(one)) > 0 ? other : one));
        List<Fields> rows = new ArrayList<>();
        for (Run run : runs) {
            Try attempt = slowest.get(run.key());
            rows.add((attempt == null ? new Fields() : TaskPages.attempt(attempt)).with(run.key()));
        }
        return new Fields().with("runs", rows);
    }

    private static Stream<TryKey> firstTries(Run run, String taskId) {
        return run.graph().find(taskId).stream()
                .flatMap(node -> run.board().stretches(node).stream())
                .filter(stretch -> stretch.cell().current())
                .flatMap(stretch -> stretch.refs()
                        .limit(DURATION_INSTANCES)
                        .map(task -> new TryKey(run.key(), task, stretch.cell().tries())))
                .limit(DURATION_INSTANCES);
    }

    private static Duration took(Try attempt) {
        return attempt.startedAt() == null || attempt.endedAt() == null
                ? Duration.ZERO
                : Duration.between(attempt.startedAt(), attempt.endedAt());
    }
}
