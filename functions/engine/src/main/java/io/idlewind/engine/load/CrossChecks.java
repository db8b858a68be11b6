package io.idlewind.engine.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Times;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.GroupDefinition;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds waits between the loaded DAGs that can never end. They are warnings, since other DAGs may be deployed apart. */
final class CrossChecks {
    /** How many of the waiting DAG's slots are tried: more than a year of daily runs. */
    private static final int SLOTS_TRIED = 400;

    private final Map<String, DagDefinition> dags = new LinkedHashMap<>();
    private final Map<String, Node> bodies = new HashMap<>();
    private final Map<String, Set<String>> memberIds = new HashMap<>();
    private final Map<List<Object>, Optional<String>> mismatches = new HashMap<>();
    private final Problems problems;
    private final Instant now;

    CrossChecks(List<DagDefinition> compiled, List<DagFinder.Found> found, Problems problems, Instant now) {
        compiled.forEach(dag -> dags.put(dag.id(), dag));
        found.forEach(dag -> bodies.put(dag.id(), dag.body()));
        this.problems = problems;
        this.now = now;
    }

    void run() {
        Set<String> produced = new HashSet<>();
        for (DagDefinition dag : dags.values()) {
            for (TaskDefinition task : dag.tasks()) {
                produced.addAll(task.outlets());
                if (task.call().operator().equals("ExternalTaskSensor")) {
                    checkSensor(dag, task);
                }
            }
        }
        // A DAG that did not compile may be the producer.
        if (dags.size() == bodies.size()) {
            dags.values().forEach(dag -> checkAssets(dag, dag.schedule().assets(), produced));
        }
    }

    private void checkAssets(DagDefinition dag, Schedule.@Nullable AssetCondition condition, Set<String> produced) {
        if (condition == null) {
            return;
        }
        for (String uri : condition.uris()) {
            if (!produced.contains(uri)) {
                problems.about(dag.id())
                        .warn(
                                bodyOf(dag).get("schedule"),
                                "no task that was loaded produces the asset " + uri + "; "
                                        + Spelling.advice(
                                                uri,
                                                produced,
                                                "add it to a task's outlets, unless its producer is deployed apart"));
            }
        }
        condition.nested().forEach(inner -> checkAssets(dag, inner, produced));
    }

    private void checkSensor(DagDefinition dag, TaskDefinition sensor) {
        Map<String, Object> arguments = sensor.call().arguments();
        DagDefinition target = dags.get(String.valueOf(arguments.get("external_dag_id")));
        if (target == null || !sensor.expand().isEmpty()) {
            return;
        }
        Consumer<String> warn =
                message -> problems.about(dag.id()).warn(new Fault(bodyOf(dag).file(), sensor.line(), message));
        Set<String> ids = memberIds.computeIfAbsent(
                target.id(),
                _ -> Stream.concat(
                                target.tasks().stream().map(TaskDefinition::id),
                                target.groups().stream().map(GroupDefinition::id))
                        .collect(Collectors.toSet()));
        Stream.of("external_task_id", "external_task_ids", "external_task_group_id")
                .flatMap(key -> Node.of(arguments.get(key), "", 0).list().stream())
                .filter(id -> id.isText() && !PlainValues.isDeferred(id.text()) && !ids.contains(id.text()))
                .forEach(id -> warn.accept("the DAG " + target.id() + " has no task or group '" + id.text()
                        + "' to wait for; " + Spelling.advice(id.text(), ids, "use its full id, with its groups")));

        boolean byDelta = arguments.get("execution_date_fn") == null
                && !Node.of(arguments.get("all_runs_in_period"), "", 0).isTruthy();
        if (byDelta
                && isPeriodic(dag)
                && isPeriodic(target)
                && requireNonNullElse(arguments.get("execution_delta"), 0) instanceof Number seconds) {
            Duration delta = Duration.ofMillis(Math.round(seconds.doubleValue() * 1000));
            mismatches
                    .computeIfAbsent(List.of(dag.id(), target.id(), delta), _ -> mismatch(dag, target, delta))
                    .ifPresent(warn);
        }
    }

    private Optional<String> mismatch(DagDefinition dag, DagDefinition target, Duration delta) {
        Timetable theirs = Timetable.of(target.schedule());
        Supplier<Stream<Instant>> wanted = () -> Timetable.of(dag.schedule())
                .between(now, now.plus(Duration.ofDays(4 * 366)))
                .limit(SLOTS_TRIED)
                .map(slot -> slot.logicalDate().minus(delta));
        if (wanted.get().findAny().isEmpty()
                || wanted.get()
                        .anyMatch(date -> theirs.between(date, date).findAny().isPresent())) {
            return Optional.empty();
        }
        Instant date = wanted.get().findFirst().orElseThrow();
        String fix = theirs.before(date.plus(delta).plusNanos(1000))
                .map(slot -> "set execution_delta to "
                        + Durations.inWords(Duration.between(slot.logicalDate(), date.plus(delta))) + ", or ")
                .orElse("");
        return Optional.of("this sensor's date never matches a run of " + target.id() + ", which has none dated "
                + Times.format(date) + "; " + fix + "set all_runs_in_period: true");
    }

    /** An interval that is not tied to its start date falls wherever its first run does. */
    private static boolean isPeriodic(DagDefinition dag) {
        Schedule schedule = dag.schedule();
        return schedule.timing() instanceof Schedule.Cron
                || (schedule.timing() instanceof Schedule.Every && schedule.catchup());
    }

    private Node bodyOf(DagDefinition dag) {
        return requireNonNull(bodies.get(dag.id()));
    }
}
