package io.idlewind.engine.schedule;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Slot;
import io.idlewind.engine.definition.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns ticks into runs under either of Airflow's date rules. A run's tick is the start of its data interval under the
 * Airflow 2 rule and its firing time under the Airflow 3 rule. The start and end dates bound the ticks.
 */
abstract class PeriodicTimetable implements Timetable {
    final Schedule schedule;
    final boolean dataIntervals;
    private final Duration covers;
    private final Instant end;

    PeriodicTimetable(Schedule schedule, boolean dataIntervals, Duration covers) {
        this.schedule = schedule;
        this.dataIntervals = dataIntervals;
        this.covers = dataIntervals ? Duration.ZERO : covers;
        end = requireNonNullElse(schedule.end(), Instant.MAX);
    }

    /** The ticks. Those of an interval have no place of their own on the clock, and pass through the anchor. */
    abstract Ticks ticks(Instant anchor);

    /** Where a DAG that has never run, and has nothing to catch up on, begins. It may be before the start date. */
    abstract Instant firstTick(Instant now);

    @Override
    public Optional<Slot> next(@Nullable Slot last, Instant now) {
        Instant start = schedule.start();
        Instant tick;
        if (last != null) {
            tick = tickAfter(last);
        } else {
            tick = start != null && schedule.catchup() ? ticks(start).atOrAfter(start) : firstTick(now);
        }
        if (start != null && tick.isBefore(start)) {
            tick = ticks(start).atOrAfter(start);
        }
        return tick.isAfter(end) ? Optional.empty() : Optional.of(due(slotAt(tick), now));
    }

    private Instant tickAfter(Slot last) {
        Instant reached = last.runAfter();
        Ticks ticks = ticks(reached);
        if (!dataIntervals) {
            return ticks.after(max(reached, last.logicalDate().plus(covers)));
        }
        // After an edit the new interval may begin too early to be dated after the last run. A shorter one then
        // bridges the two schedules, so that no data goes uncovered.
        return Stream.of(ticks.atOrBefore(reached), reached)
                .filter(last.logicalDate()::isBefore)
                .findFirst()
                .orElseGet(() -> ticks.after(last.logicalDate()));
    }

    @Override
    public Slot due(Slot planned, Instant now) {
        if (schedule.catchup() || !planned.runAfter().isBefore(now)) {
            return planned;
        }
        Ticks ticks = ticks(planned.runAfter());
        Instant tick = latestDue(ticks, now);
        Slot latest = slotAt(ticks.atOrBefore(min(tick, end)));
        return latest.logicalDate().isAfter(planned.logicalDate()) ? latest : planned;
    }

    final Instant latestDue(Ticks ticks, Instant now) {
        Instant fired = ticks.atOrBefore(now);
        return dataIntervals ? ticks.before(fired) : fired;
    }

    @Override
    public Slot manual(Instant logicalDate) {
        Ticks ticks = ticks(logicalDate);
        Instant to = dataIntervals ? ticks.atOrBefore(logicalDate) : logicalDate;
        return new Slot(logicalDate, dataIntervals ? ticks.before(to) : to.minus(covers), to, logicalDate);
    }

    @Override
    public Optional<Slot> before(Instant logicalDate) {
        return Optional.of(slotAt(ticks(logicalDate).before(logicalDate.plus(covers))));
    }

    @Override
    public Optional<Slot> after(Instant logicalDate) {
        return Optional.of(slotAt(ticks(logicalDate).after(logicalDate.plus(covers))));
    }

    @Override
    public Stream<Slot> between(Instant from, Instant to) {
        // Only with catch-up are an interval's runs known to be whole steps from the start date.
        Instant anchor = schedule.catchup() ? requireNonNullElse(schedule.start(), from) : from;
        return Stream.iterate(
                slotAt(ticks(anchor).atOrAfter(from.plus(covers))),
                slot -> !slot.logicalDate().isAfter(to),
                slot -> after(slot.logicalDate()).orElseThrow());
    }

    private Slot slotAt(Instant tick) {
        Instant from = tick.minus(covers);
        Instant to = dataIntervals ? ticks(tick).after(tick) : tick;
        return new Slot(from, from, to, to);
    }
}
