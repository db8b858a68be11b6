package io.idlewind.engine.schedule;

import io.idlewind.api.Slot;
import io.idlewind.api.Times;
import io.idlewind.engine.definition.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds schedules from short text, for tests. Times are in UTC unless they have an offset. */
final class Timetables {
    private Timetables() {}

    static Instant at(String time) {
        return Times.parse(time, ZoneOffset.UTC);
    }

    static Schedule.Timing firing(String cron) {
        return new Schedule.Cron(cron, false, Duration.ZERO);
    }

    static Schedule.Timing intervals(String cron) {
        return new Schedule.Cron(cron, true, Duration.ZERO);
    }

    static Timetable in(String zone, Schedule.Timing timing) {
        return Timetable.of(new Schedule(timing, ZoneId.of(zone), null, null, false, null, null));
    }

    static Timetable bounded(Schedule.Timing timing, @Nullable String start, @Nullable String end, boolean catchup) {
        return Timetable.of(new Schedule(
                timing,
                ZoneOffset.UTC,
                start == null ? null : at(start),
                end == null ? null : at(end),
                catchup,
                null,
                null));
    }

    static Slot covering(String from, String to) {
        return new Slot(at(from), at(from), at(to), at(to));
    }

    /** The runs that a scheduler makes if it looks at the given time. */
    static List<Slot> dueRuns(Timetable timetable, @Nullable Slot last, Instant now) {
        return Stream.iterate(
                        timetable.next(last, now), Optional::isPresent, slot -> timetable.next(slot.orElseThrow(), now))
                .map(Optional::orElseThrow)
                .takeWhile(slot -> !slot.runAfter().isAfter(now))
                .toList();
    }
}
