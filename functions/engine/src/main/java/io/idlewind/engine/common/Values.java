package io.idlewind.engine.common;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies plain JSON values with changes at any depth. */
public final class Values {
    private Values() {}

    /** A copy that shares nothing with the original, and holds just what reading its JSON would give. */
    public static Map<String, Object> asStored(Map<String, Object> map) {
        try {
            return map.isEmpty()
                    ? Map.of()
                    : Json.VALUES.readerForMapOf(Object.class).readValue(Json.VALUES.writeValueAsBytes(map));
        } catch (IOException e) {
            throw new BadInput("this cannot be stored as JSON: " + e.getMessage(), e);
        }
    }

    /** Replaces each string, other than a key. */
    public static @Nullable Object mapText(@Nullable Object value, Function<String, @Nullable Object> change) {
        return value instanceof String text ? change.apply(text) : mapItems(value, item -> mapText(item, change));
    }

    /** Replaces each item of a list or value of a map. Anything else is returned as it is. */
    public static @Nullable Object mapItems(
            @Nullable Object value, Function<@Nullable Object, @Nullable Object> change) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(key, change.apply(item)));
            return copy;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list.size());
            list.forEach(item -> copy.add(change.apply(item)));
            return copy;
        }
        return value;
    }
}
