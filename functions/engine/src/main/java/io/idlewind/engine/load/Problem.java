package io.idlewind.engine.load;

import org.jspecify.annotations.Nullable;

/**
 * Something that loading found.
 *
 * @param file as the user would type it
 * @param line from 1; 0 if it concerns a whole file or folder
 * @param message "what is wrong; what to do"
 * @param dagId null if it concerns no one DAG
 */
public record Problem(
        String file,
        int line,
        Severity severity,
        String message,
        @Nullable String dagId) {
    /** What follows from a problem. */
    public enum Severity {
        /** The DAG, or the whole file, is left out of the deployment. */
        ERROR,
        /** A task is sure to fail, but its DAG is in the deployment: {@code run} goes on, {@code deploy} does not. */
        TASK_ERROR,
        WARNING
    }

    /** Whether {@code validate} and {@code deploy} refuse because of it. */
    public boolean isError() {
        return severity != Severity.WARNING;
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + ": " + (isError() ? "" : "warning: ") + message;
    }
}
