package io.idlewind.engine.schedule;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * The instants at which a cron expression fires in a zone. Clock changes are as in Airflow: the first time to fall in a
 * gap moves forward by the gap, and a repeated time fires at its second occurrence, or at both if the expression names
 * every hour.
 */
record CronTicks(CronExpression cron, ZoneRules zone) implements Ticks {
    @Override
    public Instant atOrAfter(Instant time) {
        Instant from = time;
        // Each pass looks at one stretch of constant offset.
        while (true) {
            ZoneOffset offset = zone.getOffset(from);
            Instant tick = cron.atOrAfter(LocalDateTime.ofInstant(from, offset)).toInstant(offset);
            Instant moved = movedOutOfGap(zone.previousTransition(from.plusNanos(1)));
            if (moved != null && !moved.isBefore(from) && moved.isBefore(tick)) {
                tick = moved;
            }
            ZoneOffsetTransition change = zone.nextTransition(from);
            if (change == null || tick.isBefore(endOfFiringBefore(change))) {
                return tick;
            }
            from = change.getInstant();
        }
    }

    /** Searches with {@link #atOrAfter}, so that the two directions cannot disagree about a clock change. */
    @Override
    public Instant atOrBefore(Instant time) {
        long reach = 60;
        while (atOrAfter(time.minusSeconds(reach)).isAfter(time)) {
            reach *= 2;
        }
        Instant latest = atOrAfter(time.minusSeconds(reach));
        // The answer is always within reach of the latest tick found, and each pass halves the reach.
        for (; after(latest).compareTo(time) <= 0; reach /= 2) {
            Instant later = after(latest.plusSeconds(reach / 2));
            if (!later.isAfter(time)) {
                latest = later;
            }
        }
        return latest;
    }

    private @Nullable Instant movedOutOfGap(@Nullable ZoneOffsetTransition change) {
        if (change == null || !change.isGap()) {
            return null;
        }
        LocalDateTime first = cron.atOrAfter(change.getDateTimeBefore());
        return first.isBefore(change.getDateTimeAfter()) ? first.toInstant(change.getOffsetBefore()) : null;
    }

    private Instant endOfFiringBefore(ZoneOffsetTransition change) {
        return change.isOverlap() && !cron.namesEveryHour()
                ? change.getDateTimeAfter().toInstant(change.getOffsetBefore())
                : change.getInstant();
    }
}
