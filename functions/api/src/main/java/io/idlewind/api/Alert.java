package io.idlewind.api;

import org.jspecify.annotations.Nullable;

/**
 * What a callback is being told about.
 *
 * @param taskId null if it concerns the whole run
 * @param summary one sentence that names the DAG, run, task and cause, with secrets masked
 * @param reason the cause alone; empty if there is none
 */
public record Alert(Kind kind, @Nullable String taskId, String summary, String reason) {
    /** The occasions for a callback. */
    public enum Kind {
        EXECUTE,
        SUCCESS,
        FAILURE,
        RETRY,
        SKIPPED,
        SLA_MISS,
        DEADLINE
    }
}
