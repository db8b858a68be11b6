package io.idlewind.api;

/** Fails the try with a message that says it all, so no stack trace is logged. It follows {@code retries}. */
public class TaskFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TaskFailure(String message) {
        super(message);
    }

    public TaskFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
