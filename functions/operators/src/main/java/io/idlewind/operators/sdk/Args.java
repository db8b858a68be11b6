package io.idlewind.operators.sdk;

import io.idlewind.api.TaskFailure;
import io.idlewind.operators.http.JsonValues;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments of a call, under boto's names for them. A null value is left out. */
public final class Args {
    private final Map<String, Object> values = new LinkedHashMap<>();

    private Args() {}

    public static Args of(String name, @Nullable Object value) {
        return new Args().and(name, value);
    }

    public static Args of(Map<String, ?> values) {
        return new Args().overriddenBy(values);
    }

    /** For an argument that takes JSON as text: text is taken as it is, and anything else is written as JSON. */
    public static @Nullable String json(@Nullable Object value) {
        return value == null || value instanceof String ? (String) value : JsonValues.write(value);
    }

    public Args and(String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value instanceof Args nested ? nested.values : value);
        }
        return this;
    }

    public Args overriddenBy(Map<String, ?> others) {
        others.forEach(this::and);
        return this;
    }

    /** Adds what a user gave in the named argument, which must not contradict what is already set. */
    public Args andThoseOf(String argument, Map<String, ?> others) {
        others.forEach((name, value) -> {
            if (values.containsKey(name) && !values.get(name).equals(value)) {
                throw new TaskFailure(
                        argument + " holds " + name + ", which the operator sets itself; remove it there");
            }
        });
        return overriddenBy(others);
    }

    public Map<String, Object> toMap() {
        return Collections.unmodifiableMap(values);
    }
}
