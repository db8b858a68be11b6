package io.idlewind.engine.schedule;

import java.time.Instant;

/** A series of instants that is endless in both directions. */
interface Ticks {
    Instant atOrAfter(Instant time);

    Instant atOrBefore(Instant time);

    default Instant after(Instant time) {
        return atOrAfter(time.plusNanos(1));
    }

    default Instant before(Instant time) {
        return atOrBefore(time.minusNanos(1));
    }
}
