package io.idlewind.engine.run;

import io.idlewind.api.TaskState;

/** Where a task instance stands, as far as its run knows. Whether a queued one has started is in its try's record. */
public enum Phase {
    PENDING(0, TaskState.NONE),
    /** Free to run but for the DAG's previous run. */
    HELD(1, TaskState.NONE),
    /** Free to run, and waiting for room. */
    READY(2, TaskState.SCHEDULED),
    /** Sent to the workers. Only this phase counts towards limits. */
    QUEUED(3, TaskState.QUEUED),
    SLEEPING(4, TaskState.UP_FOR_RESCHEDULE),
    RETRYING(5, TaskState.UP_FOR_RETRY),
    SUCCESS(6, TaskState.SUCCESS),
    FAILED(7, TaskState.FAILED),
    UPSTREAM_FAILED(8, TaskState.UPSTREAM_FAILED),
    SKIPPED(9, TaskState.SKIPPED),
    /** A mapped task that has given way to its instances. */
    EXPANDED(10, TaskState.NONE);

    private static final Phase[] BY_CODE = values();

    /** How it is stored. */
    final int code;

    private final TaskState state;

    Phase(int code, TaskState state) {
        this.code = code;
        this.state = state;
    }

    static Phase of(int code) {
        return BY_CODE[code];
    }

    static Phase of(TaskState ending) {
        return valueOf(ending.name());
    }

    public TaskState state() {
        return state;
    }

    public boolean isFinal() {
        return state.isFinal();
    }

    /** Whether it keeps the run from ending. */
    public boolean isActive() {
        return this != PENDING && this != EXPANDED && !isFinal();
    }
}
