package io.idlewind.operators.dags;

import io.idlewind.api.Dags;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The scheduled runs of another DAG that belong to the period of the current run: those that fall due after its start
 * and no later than its end. That picks the same runs under both date rules, and gives each run to exactly one period.
 *
 * @param dates the logical dates that should have a run
 * @param runs those that exist, by logical date
 */
record PeriodRuns(List<Instant> dates, Map<Instant, Dags.OtherRun> runs) {
    /** Well past the longest gap between two firings on 29 February. */
    private static final Duration FARTHEST = Duration.ofDays(20 * 365);

    static PeriodRuns find(TaskContext task, String dagId, Duration earlierBy) {
        Dags dags = task.dags();
        Instant from = periodStart(task).minus(earlierBy);
        Instant to = task.run().slot().dataIntervalEnd().minus(earlierBy);
        Instant earliest = earliestDate(dags, dagId, from);
        List<Dags.OtherRun> runs = dags.runs(dagId, earliest, to);
        List<Slot> slots = dags.slots(dagId, earliest, to);
        if (slots.isEmpty()) {
            throw new TaskFailure("all_runs_in_period needs DAG " + dagId + " to have a schedule that has begun by "
                    + Times.format(to));
        }
        // An interval without catch-up counts from whenever it first ran, which only its runs can tell.
        List<Slot> actual = runs.stream()
                .filter(run -> run.runId().startsWith(RunType.SCHEDULED + "__"))
                .map(Dags.OtherRun::logicalDate)
                .findFirst()
                .filter(date ->
                        slots.stream().noneMatch(slot -> slot.logicalDate().equals(date)))
                .map(date -> dags.slots(dagId, date, to))
                .orElse(slots);
        return new PeriodRuns(
                actual.stream()
                        .filter(slot -> slot.runAfter().isAfter(from)
                                && !slot.runAfter().isAfter(to))
                        .map(Slot::logicalDate)
                        .toList(),
                runs.stream().collect(Collectors.toMap(Dags.OtherRun::logicalDate, run -> run, (_, newer) -> newer)));
    }

    private static Instant periodStart(TaskContext task) {
        Slot own = task.run().slot();
        if (own.dataIntervalStart().isBefore(own.dataIntervalEnd())) {
            return own.dataIntervalStart();
        }
        return task.dag()
                .slotBefore(own.logicalDate())
                .orElseThrow(() -> new TaskFailure("all_runs_in_period needs this DAG to have a recurring schedule"))
                .runAfter();
    }

    /** A run that falls due in the period may be dated before it, by as much as the run covers. */
    private static Instant earliestDate(Dags dags, String dagId, Instant from) {
        for (Duration back = Duration.ofHours(2); back.compareTo(FARTHEST) < 0; back = back.multipliedBy(4)) {
            if (dags.slots(dagId, from.minus(back), from).stream()
                    .anyMatch(slot -> !slot.runAfter().isAfter(from))) {
                return from.minus(back);
            }
        }
        return from.minus(FARTHEST);
    }
}
