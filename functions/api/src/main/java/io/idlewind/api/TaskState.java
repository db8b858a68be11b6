package io.idlewind.api;

import java.util.Locale;

/** The state of a task in a run. It prints as in Airflow. */
public enum TaskState {
    /** Waiting for other tasks. */
    NONE,
    /** Ready, and waiting for room under a limit. */
    SCHEDULED,
    QUEUED,
    RUNNING,
    UP_FOR_RETRY,
    UP_FOR_RESCHEDULE,
    SUCCESS,
    FAILED,
    UPSTREAM_FAILED,
    SKIPPED;

    public boolean isFinal() {
        return this == SUCCESS || this == SKIPPED || isFailure();
    }

    public boolean isFailure() {
        return this == FAILED || this == UPSTREAM_FAILED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
