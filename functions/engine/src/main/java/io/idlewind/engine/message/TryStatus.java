package io.idlewind.engine.message;

/** Where a try stands. */
public enum TryStatus {
    RUNNING,
    /** Between two checks of a sensor or external job. */
    WAITING,
    SUCCESS,
    SKIPPED,
    FAILED,
    /** Failed, and to be followed by another try. */
    RETRY,
    /** Closed so that the task could start afresh. */
    CLEARED;

    public boolean hasEnded() {
        return this != RUNNING && this != WAITING;
    }
}
