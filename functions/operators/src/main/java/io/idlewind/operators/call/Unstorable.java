package io.idlewind.operators.call;

import com.fasterxml.jackson.annotation.JsonValue;
import io.idlewind.api.TaskFailure;

/**
 * A Python result that is not JSON. It fails the task only when it is stored, so it does no harm where it is just
 * tested for truth, or where {@code do_xcom_push} is off.
 */
record Unstorable(String reason, boolean truth) {
    @JsonValue
    @SuppressWarnings("DoNotCallSuggester") // Jackson calls it.
    Object refuse() {
        throw new TaskFailure(reason);
    }
}
