package io.idlewind.engine.storage;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Ports;
import java.time.Duration;

/** Paces the attempts at a write that others keep winning. */
public final class Contention {
    private static final int MAX_ATTEMPTS = 60;

    private final Ports ports;
    private int attempts;

    public Contention(Ports ports) {
        this.ports = ports;
    }

    /** Waits for a random, growing time; or gives up, leaving the work to a redelivery or to the sweep. */
    public void backOff(Key key) {
        if (++attempts >= MAX_ATTEMPTS) {
            throw new IllegalStateException("too many writers are changing " + key.partition() + " at once; try again");
        }
        long ceiling = 50_000L << Math.min(attempts, 12);
        ports.time().pause(Duration.ofNanos(Math.floorMod(ports.host().random(), ceiling)));
    }
}
