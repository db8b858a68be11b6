package io.idlewind.cli.embedded;

import org.jspecify.annotations.Nullable;

/** The store cannot be used. The message says why and what to do, and needs no stack trace. */
public final class StoreFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StoreFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
