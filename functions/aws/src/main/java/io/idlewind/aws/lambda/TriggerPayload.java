package io.idlewind.aws.lambda;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Times;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.dag.Trigger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the payload of a manual trigger, or throws {@link BadInput}. */
final class TriggerPayload {
    private static final Set<String> KEYS = Set.of("dag_id", "run_id", "logical_date", "conf");
    private static final String FORM =
            "; send {\"dag_id\": \"…\"}, with run_id, logical_date and conf if you need them";

    private TriggerPayload() {}

    static Trigger parse(JsonNode payload) {
        if (!payload.isObject()) {
            throw new BadInput("a trigger must be a JSON object" + FORM);
        }
        payload.fieldNames().forEachRemaining(key -> {
            if (!KEYS.contains(key)) {
                throw new BadInput("a trigger has no key '" + key + "'" + FORM);
            }
        });
        JsonNode conf = payload.path("conf");
        if (payload.hasNonNull("conf") && !conf.isObject()) {
            throw new BadInput("conf must be a JSON object, such as {\"day\": 3}");
        }
        return new Trigger(
                text(payload, "dag_id").orElseThrow(() -> new BadInput("the trigger names no DAG" + FORM)),
                text(payload, "run_id").orElse(null),
                text(payload, "logical_date").map(TriggerPayload::date).orElse(null),
                conf.isObject() ? plain(conf) : Map.of());
    }

    static Map<String, Object> plain(JsonNode object) {
        return Json.VALUES.convertValue(object, new TypeReference<>() {});
    }

    private static Optional<String> text(JsonNode payload, String key) {
        if (payload.hasNonNull(key) && !payload.path(key).isTextual()) {
            throw new BadInput(key + " must be text; put it in quotes");
        }
        return Optional.ofNullable(payload.path(key).textValue());
    }

    private static Instant date(String text) {
        try {
            return Times.parse(text, ZoneOffset.UTC);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new BadInput("logical_date is not a time; write it as 2024-03-15T06:30:00+00:00", e);
        }
    }
}
