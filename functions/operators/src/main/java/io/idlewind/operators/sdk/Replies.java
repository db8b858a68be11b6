package io.idlewind.operators.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Times;
import io.idlewind.operators.http.JsonValues;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;

/** Reads the fields of a reply that are more than they seem. */
public final class Replies {
    private Replies() {}

    /** A field of bytes as UTF-8; empty if it is absent. */
    public static String text(JsonNode bytes) {
        return bytes instanceof BinaryNode binary ? new String(binary.binaryValue(), UTF_8) : "";
    }

    /** Text that holds JSON. */
    public static JsonNode parse(String json, String what) {
        try {
            return JsonValues.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new TaskFailure(what + " is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** Whether a field of time is present, and before the given one. */
    public static boolean isBefore(JsonNode time, Instant limit) {
        return time.isTextual() && Times.parse(time.asText(), ZoneOffset.UTC).isBefore(limit);
    }

    /** Whether each wanted setting has that value in a resource's description. */
    public static boolean hasSettings(JsonNode description, Map<String, Object> wanted) {
        return wanted.entrySet().stream()
                .allMatch(setting ->
                        description.path(setting.getKey()).equals(JsonValues.MAPPER.valueToTree(setting.getValue())));
    }
}
