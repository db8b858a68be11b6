package io.idlewind.operators.dags;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Aliases;
import io.idlewind.api.Dags;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskState;
import io.idlewind.api.Templated;
import io.idlewind.api.Times;
import io.idlewind.operators.call.Functions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Waits for another DAG's run with a matching logical date, or for tasks in that run.")
@Aliases("ExternalTaskSensorAsync")
public record ExternalTaskSensor(
        @Doc("The DAG to wait for.") @Templated String externalDagId,

        @Doc("The task to wait for. With no task or group, the sensor waits for the whole run.") @Templated @Nullable
        String externalTaskId,

        @Doc("Several tasks to wait for.") @Templated @Default("[]")
        List<String> externalTaskIds,

        @Doc("A group, all of whose tasks to wait for.") @Templated @Nullable
        String externalTaskGroupId,

        @Doc("The wait ends when everything waited for is in one of these states.") @Default("[\"success\"]")
        List<String> allowedStates,

        @Doc("The sensor is skipped when anything waited for is in one of these states.") @Default("[]")
        List<String> skippedStates,

        @Doc("The sensor fails when anything waited for is in one of these states.") @Default("[]")
        List<String> failedStates,

        @Doc("How much earlier the other run's logical date is than this one's.") @Nullable
        Duration executionDelta,

        @Doc("A function of this run's logical date that gives the other's, or a list of them.") @Nullable
        FunctionRef executionDateFn,

        @Doc("Wait for every scheduled run of the other DAG that falls due within this run's period.") @Default("false")
        boolean allRunsInPeriod,

        @Doc("Fail, instead of waiting, if the DAG is not deployed or its run has no such task or group.")
        @Default("false")
        boolean checkExistence,

        @Doc("The time between checks, in place of poke_interval.") @Nullable
        Duration pollInterval,

        @Doc("Skip, instead of failing, on failed_states as well as on a timeout.") @Default("false")
        boolean softFail)
        implements Sensor<Void> {
    /** Airflow's states that no task is ever in here. */
    private static final List<String> UNUSED_STATES = List.of("deferred", "removed", "restarting");

    /** A run, or a task or group in it, with the state of each of its instances; none if it does not exist. */
    private record Watched(String name, List<String> states) {
        @Override
        public String toString() {
            return name
                    + (states.isEmpty()
                            ? " does not exist"
                            : " is in the state " + String.join(", ", new TreeSet<>(states)));
        }
    }

    public ExternalTaskSensor {
        int kinds = (externalTaskId == null ? 0 : 1)
                + (externalTaskIds.isEmpty() ? 0 : 1)
                + (externalTaskGroupId == null ? 0 : 1);
        if (kinds > 1) {
            throw new IllegalArgumentException(
                    "give only one of external_task_id, external_task_ids and external_task_group_id");
        }
        if (executionDateFn != null && (executionDelta != null || allRunsInPeriod)) {
            throw new IllegalArgumentException(
                    "execution_date_fn cannot be combined with execution_delta or all_runs_in_period");
        }
        if (allowedStates.isEmpty()) {
            allowedStates = List.of("success");
        }
        checkStates(
                Stream.of(allowedStates, skippedStates, failedStates)
                        .flatMap(List::stream)
                        .toList(),
                kinds == 0);
    }

    private static void checkStates(List<String> states, boolean ofRuns) {
        List<String> known = Stream.<Object>of(ofRuns ? (Object[]) RunState.values() : TaskState.values())
                .map(String::valueOf)
                .toList();
        for (String state : states) {
            if (!known.contains(state) && (ofRuns || !UNUSED_STATES.contains(state))) {
                throw new IllegalArgumentException(
                        "'" + state + "' is no state of a " + (ofRuns ? "run" : "task") + "; use one of " + known);
            }
            if (Collections.frequency(states, state) > 1) {
                throw new IllegalArgumentException(
                        "'" + state + "' is in allowed_states, skipped_states and failed_states more than once");
            }
        }
    }

    @Override
    public Outcome<Void> run(TaskContext task) throws Exception {
        Instant own = task.run().logicalDate();
        try {
            task.dags().runs(externalDagId, own, own);
        } catch (TaskFailure notDeployed) {
            if (checkExistence) {
                throw notDeployed;
            }
            task.log().info("Waiting: " + notDeployed.getMessage());
            return new Outcome.Waiting<>(pollInterval);
        }
        Duration delta = requireNonNullElse(executionDelta, Duration.ZERO);
        if (allRunsInPeriod) {
            PeriodRuns period = PeriodRuns.find(task, externalDagId, delta);
            return judge(task, period.dates(), date -> period.runs().get(date));
        }
        Object dates = executionDateFn == null
                ? own.minus(delta)
                : Functions.call(task, executionDateFn, List.of(own), Map.of());
        return Functions.<Void>ending(dates).orElseGet(() -> judge(task, asDates(dates), date -> runAt(task, date)));
    }

    private Outcome<Void> judge(
            TaskContext task, List<Instant> dates, Function<Instant, Dags.@Nullable OtherRun> runs) {
        List<Watched> watched =
                dates.stream().flatMap(date -> watch(date, runs.apply(date))).toList();
        Optional<Watched> failed = firstIn(watched, failedStates);
        if (failed.isPresent()) {
            String reason = failed.get().toString();
            return softFail ? Outcome.skipped(reason) : Outcome.failed(reason);
        }
        Optional<Watched> skipped = firstIn(watched, skippedStates);
        if (skipped.isPresent()) {
            return Outcome.skipped(skipped.get().toString());
        }
        List<Watched> pending = watched.stream()
                .filter(one -> one.states().isEmpty() || !allowedStates.containsAll(one.states()))
                .toList();
        if (pending.isEmpty()) {
            return Outcome.done();
        }
        task.log().info("Waiting for " + pending.size() + " of " + watched.size() + ": " + pending.getFirst());
        return new Outcome.Waiting<>(pollInterval);
    }

    private Stream<Watched> watch(Instant date, Dags.@Nullable OtherRun run) {
        String runName = "the run of " + externalDagId + " for " + Times.format(date);
        List<String> ids = Stream.concat(externalTaskIds.stream(), Stream.of(externalTaskId, externalTaskGroupId))
                .filter(Objects::nonNull)
                .toList();
        if (run == null || ids.isEmpty()) {
            return Stream.of(new Watched(
                    runName, run == null ? List.of() : List.of(run.state().toString())));
        }
        return ids.stream().map(id -> {
            Watched watched = new Watched(
                    id + " in " + runName,
                    run.statesOf(id).stream().map(String::valueOf).toList());
            if (checkExistence && watched.states().isEmpty()) {
                throw new TaskFailure(watched.toString());
            }
            return watched;
        });
    }

    private Dags.@Nullable OtherRun runAt(TaskContext task, Instant date) {
        List<Dags.OtherRun> runs = task.dags().runs(externalDagId, date, date);
        return runs.isEmpty() ? null : runs.getLast();
    }

    private static Optional<Watched> firstIn(List<Watched> watched, List<String> states) {
        return watched.stream()
                .filter(one -> !Collections.disjoint(one.states(), states))
                .findFirst();
    }

    private static List<Instant> asDates(@Nullable Object result) {
        return switch (result) {
            case List<?> list ->
                list.stream().flatMap(item -> asDates(item).stream()).toList();
            case Instant date -> List.of(date);
            case String text -> List.of(Times.parse(text, ZoneOffset.UTC));
            case null, default -> throw new TaskFailure("execution_date_fn must return a datetime or a list of them");
        };
    }
}
