package io.idlewind.api.dag;

import io.idlewind.api.Outcome;

/** Thrown by a task's lambda to end it in some other way than success or a failure that may be retried. */
public final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean skipped;

    private Stop(String reason, boolean skipped) {
        super(reason, null, false, false);
        this.skipped = skipped;
    }

    /** The task does not apply: Airflow's {@code AirflowSkipException}. */
    public static Stop skipped(String reason) {
        return new Stop(reason, true);
    }

    /** The task fails whatever retries it has left: Airflow's {@code AirflowFailException}. */
    public static Stop failedForGood(String reason) {
        return new Stop(reason, false);
    }

    Outcome<Object> outcome() {
        String reason = String.valueOf(getMessage());
        return skipped ? Outcome.skipped(reason) : Outcome.failedForGood(reason);
    }
}
