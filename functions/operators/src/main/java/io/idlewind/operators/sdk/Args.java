package io.idlewind.operators.sdk;

import io.idlewind.api.TaskFailure;
import io.idlewind.operators.http.JsonValues;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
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
        Object plain = plain(value);
        return plain == null || plain instanceof String ? (String) plain : JsonValues.write(plain);
    }

    /** A date that stood unquoted in a DAG's file, or came from XCom, is tagged as one. To a service it is text. */
    public static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Args::plain).toList();
        }
        if (!(value instanceof Map<?, ?> map)) {
            return value;
        }
        if (map.size() == 1 && (map.containsKey("__date__") || map.containsKey("__datetime__"))) {
            return map.values().iterator().next();
        }
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        map.forEach((key, item) -> entries.put(key, plain(item)));
        return entries;
    }

    public Args and(String name, @Nullable Object value) {
        Object plain = value instanceof Args nested ? nested.values : plain(value);
        if (plain != null) {
            values.put(name, plain);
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
            if (values.containsKey(name) && !values.get(name).equals(plain(value))) {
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
