package io.idlewind.engine.schedule;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;

/** Instants a fixed step apart, one of which is the anchor. As in Airflow, months are counted in UTC. */
record IntervalTicks(Instant anchor, int months, Duration duration) implements Ticks {
    @Override
    public Instant atOrAfter(Instant time) {
        return around(time).next();
    }

    @Override
    public Instant atOrBefore(Instant time) {
        Neighbours neighbours = around(time);
        return neighbours.next().equals(time) ? time : neighbours.previous();
    }

    /** Consecutive ticks, the first before some time and the second at or after it. */
    private record Neighbours(Instant previous, Instant next) {}

    private Neighbours around(Instant time) {
        Instant near = anchor;
        if (months == 0) {
            near = anchor.plus(
                    duration.multipliedBy(Duration.between(anchor, time).dividedBy(duration)));
        }
        // Months are walked, since a step from the 31st lands on the 28th and stays there.
        int direction = near.isBefore(time) ? 1 : -1;
        Instant beyond = step(near, direction);
        while (beyond.isBefore(time) == near.isBefore(time)) {
            near = beyond;
            beyond = step(near, direction);
        }
        return direction > 0 ? new Neighbours(near, beyond) : new Neighbours(beyond, near);
    }

    private Instant step(Instant from, long direction) {
        return from.atOffset(ZoneOffset.UTC)
                .plusMonths(direction * months)
                .plus(duration.multipliedBy(direction))
                .toInstant();
    }
}
