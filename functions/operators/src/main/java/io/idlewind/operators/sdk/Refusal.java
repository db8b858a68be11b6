package io.idlewind.operators.sdk;

import io.idlewind.api.TaskFailure;

/** A service turned a request down, so the request had no effect. */
public final class Refusal extends TaskFailure {
    private static final long serialVersionUID = 1L;

    private final String code;
    private final boolean throttled;

    Refusal(String operation, String code, String message, boolean throttled, Throwable cause) {
        super(operation + " was refused with " + code + ": " + message, cause);
        this.code = code;
        this.throttled = throttled;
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

    boolean isThrottled() {
        return throttled;
    }
}
