package io.idlewind.engine.common;

/** A request that cannot be met as it stands. The message says what is wrong and what to do, and needs no stack trace. */
public class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}
