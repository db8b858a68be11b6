package io.idlewind.engine.common;

import io.idlewind.api.SensitiveNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Airflow's rule for which names hold secrets. */
public final class Sensitive {
    public static final String MASK = "***";

    private Sensitive() {}

    public static boolean isName(String name) {
        return SensitiveNames.includes(name);
    }

    /**
     * Visits the texts and numbers that stand under sensitive keys in a plain JSON value, at any depth.
     *
     * @param sensitive whether the whole value already stands under such a key
     */
    public static void forEachSecret(@Nullable Object value, boolean sensitive, Consumer<String> action) {
        switch (value) {
            case Map<?, ?> map ->
                map.forEach((key, item) -> forEachSecret(item, sensitive || isName(String.valueOf(key)), action));
            case List<?> list -> list.forEach(item -> forEachSecret(item, sensitive, action));
            case String _, Number _ when sensitive -> action.accept(String.valueOf(value));
            case null, default -> {}
        }
    }

    /** A copy of a plain JSON value for display, with what stands under sensitive keys masked at any depth. */
    public static @Nullable Object maskKeys(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> masked = new LinkedHashMap<>();
            map.forEach((key, item) -> masked.put(key, isName(String.valueOf(key)) ? MASK : maskKeys(item)));
            return masked;
        }
        return value instanceof List<?> list
                ? list.stream().map(Sensitive::maskKeys).toList()
                : value;
    }
}
