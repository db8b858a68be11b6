package io.idlewind.engine.schedule;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a fixed step apart. */
final class IntervalTimetable extends PeriodicTimetable {
    /** Airflow's length of a month and of a year, where it rounds a time to a whole number of steps. */
    private static final int MONTH_DAYS = 30;

    private static final int YEAR_DAYS = 365;
    private static final int MOST_YEARS = 1000;
    /** How late the first run may be asked for and still be dated at the start date. */
    private static final Duration GRACE = Duration.ofMinutes(5);

    private final int months;
    private final Duration duration;

    IntervalTimetable(Schedule schedule, Schedule.Every every) {
        super(schedule, every.dataIntervals(), Duration.ZERO);
        months = every.months();
        duration = every.duration();
        if (months < 0 || duration.isNegative() || (months == 0 && duration.toSeconds() == 0)) {
            throw new BadInput("a schedule's interval must be at least one second, with no negative part");
        }
        if (months / 12 + duration.toDays() / YEAR_DAYS > MOST_YEARS) {
            throw new BadInput("a schedule's interval must be at most " + MOST_YEARS + " years");
        }
    }

    @Override
    Ticks ticks(Instant anchor) {
        return new IntervalTicks(anchor, months, duration);
    }

    @Override
    Instant firstTick(Instant now) {
        if (dataIntervals) {
            Duration step = duration.plusDays(months / 12L * YEAR_DAYS + months % 12L * MONTH_DAYS);
            Instant rounded = new IntervalTicks(Instant.EPOCH, 0, step).atOrBefore(now);
            return ticks(rounded).before(rounded);
        }
        Instant start = schedule.start();
        return start != null && now.isBefore(start.plus(GRACE)) ? start : now.truncatedTo(ChronoUnit.SECONDS);
    }

    @Override
    public Optional<String> text() {
        List<String> parts = new ArrayList<>();
        addPart(parts, months, "month");
        addPart(parts, duration.toDays(), "day");
        addPart(parts, duration.toHoursPart(), "hour");
        addPart(parts, duration.toMinutesPart(), "minute");
        addPart(parts, duration.toSecondsPart(), "second");
        addPart(parts, duration.toMillisPart(), "millisecond");
        return Optional.of(String.join(" ", parts));
    }

    @Override
    public String inWords() {
        return "Every " + text().orElseThrow().replaceFirst("^1 (\\w+)$", "$1");
    }

    private static void addPart(List<String> parts, long count, String unit) {
        if (count != 0) {
            parts.add(count + " " + unit + (count == 1 ? "" : "s"));
        }
    }
}
