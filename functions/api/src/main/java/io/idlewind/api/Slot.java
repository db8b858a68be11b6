package io.idlewind.api;

import java.time.Instant;

/** The dates of one run: what it is for, the period that it covers, and when it may start. */
public record Slot(Instant logicalDate, Instant dataIntervalStart, Instant dataIntervalEnd, Instant runAfter) {
    /** A run that covers no period. */
    public static Slot at(Instant time) {
        return new Slot(time, time, time, time);
    }
}
