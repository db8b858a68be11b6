package io.idlewind.engine.schedule;

import static com.google.common.collect.Comparators.max;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** Runs at the times of a cron expression. */
final class CronTimetable extends PeriodicTimetable {
    private static final Duration LEAST_GRACE = Duration.ofMinutes(5);

    private final String text;
    private final CronTicks ticks;

    CronTimetable(Schedule schedule, Schedule.Cron cron) {
        super(schedule, cron.dataIntervals(), cron.covers());
        if (cron.covers().isNegative()) {
            throw new BadInput("the interval that a run covers cannot be negative");
        }
        text = cron.expression();
        ticks = new CronTicks(CronExpression.parse(text), schedule.zone().getRules());
    }

    @Override
    Ticks ticks(Instant anchor) {
        return ticks;
    }

    @Override
    Instant firstTick(Instant now) {
        Instant latest = latestDue(ticks, now);
        if (dataIntervals || schedule.start() != null) {
            return latest;
        }
        // With no start date, Airflow makes up only for a firing that was just missed.
        Instant coming = ticks.after(latest);
        Duration grace = max(Duration.between(latest, coming).dividedBy(10), LEAST_GRACE);
        return now.isAfter(latest.plus(grace)) ? coming : latest;
    }

    @Override
    public Optional<String> text() {
        return Optional.of(text);
    }

    @Override
    public String inWords() {
        ZoneId zone = schedule.zone();
        return CronWords.of(ticks.cron()) + ", " + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
    }
}
