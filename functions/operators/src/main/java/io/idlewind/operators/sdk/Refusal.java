package io.idlewind.operators.sdk;

import io.idlewind.api.TaskFailure;

/** A service turned a request down. */
public final class Refusal extends TaskFailure {
    private static final long serialVersionUID = 1L;

    private final String code;
    private final boolean throttled;
    private final boolean repeated;

    Refusal(String operation, String code, String message, boolean throttled, boolean repeated, Throwable cause) {
        super(operation + " was refused with " + code + ": " + message, cause);
        this.code = code;
        this.throttled = throttled;
        this.repeated = repeated;
    }

    /** Whether the service's name for the error is this. */
    public boolean is(String errorCode) {
        return code.equals(errorCode);
    }

    /** Whether what the request named is not there. CloudFormation and Athena say so only in words. */
    public boolean isNotFound() {
        String message = String.valueOf(getMessage());
        return code.contains("NotFound")
                || code.contains("DoesNotExist")
                || (is("ValidationError") && message.contains("does not exist"))
                || (is("InvalidRequestException") && message.contains("was not found"));
    }

    /** False if the SDK had sent the request before, since the answer to an attempt that worked may have been lost. */
    public boolean hadNoEffect() {
        return !repeated;
    }

    boolean isThrottled() {
        return throttled;
    }
}
