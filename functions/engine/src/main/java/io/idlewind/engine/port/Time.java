package io.idlewind.engine.port;

import java.time.Duration;
import java.time.Instant;

/** The clock, and alarms on it. */
public interface Time {
    Instant now();

    /** Calls the action once, after the delay, on another thread. The action may block for a network call. */
    Alarm after(Duration delay, Runnable action);

    /** Waits briefly before a contended write is tried again. */
    void pause(Duration duration);

    /** An action that is yet to be called. */
    interface Alarm {
        void cancel();
    }
}
