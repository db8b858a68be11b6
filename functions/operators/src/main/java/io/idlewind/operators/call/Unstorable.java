package io.idlewind.operators.call;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import io.idlewind.api.TaskFailure;

/**
 * A Python result that is not JSON. It fails the task only when it is stored, so it does no harm where it is just
 * tested for truth, or where {@code do_xcom_push} is off.
 */
record Unstorable(String reason, boolean truth) implements JsonSerializable {
    @Override
    public void serialize(JsonGenerator json, SerializerProvider serializers) {
        throw new TaskFailure(reason);
    }

    @Override
    public void serializeWithType(JsonGenerator json, SerializerProvider serializers, TypeSerializer types) {
        serialize(json, serializers);
    }

    @Override
    public String toString() {
        return "a value that is not JSON";
    }
}
