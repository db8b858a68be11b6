package io.idlewind.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.idlewind.cli.control.Requests;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.run.Run;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request's arguments, from its query or its JSON body. A wrong one is {@link BadInput}. */
final class Request {
    private final Map<String, Object> values;

    Request(Map<String, Object> values) {
        this.values = values;
    }

    static Request ofJson(String body) {
        return new Request(Requests.object("the request", body));
    }

    static Request ofQuery(@Nullable String query) {
        Map<String, Object> values = new HashMap<>();
        for (String pair : Splitter.on('&').omitEmptyStrings().split(requireNonNullElse(query, ""))) {
            List<String> sides = Splitter.on('=').limit(2).splitToList(pair);
            values.put(
                    URLDecoder.decode(sides.get(0), UTF_8),
                    sides.size() == 1 ? "" : URLDecoder.decode(sides.get(1), UTF_8));
        }
        return new Request(values);
    }

    /** A misspelt {@code dry_run} or {@code tasks} must not turn into an action on everything. */
    Request allowing(List<String> names) {
        for (String name : values.keySet()) {
            if (!names.contains(name)) {
                throw new BadInput("'" + name + "' is not an argument here; "
                        + (names.isEmpty() ? "leave it out" : "use " + String.join(", ", names)));
            }
        }
        return this;
    }

    /** The run that {@code dag} and {@code run} name. */
    Run run(Inspector inspector) {
        return inspector.named(text("dag"), text("run"));
    }

    String text(String name) {
        return optional(name).orElseThrow(() -> new BadInput("'" + name + "' is missing; give it"));
    }

    Optional<String> optional(String name) {
        Object value = values.get(name);
        if (value instanceof Map || value instanceof List) {
            throw new BadInput("'" + name + "' must be a single value");
        }
        return Optional.ofNullable(value).map(String::valueOf).filter(text -> !text.isEmpty());
    }

    boolean flag(String name) {
        return choice(name, false, List.of(true, false));
    }

    <T> T choice(String name, T fallback, List<T> choices) {
        return optional(name).isEmpty() ? fallback : choice(name, choices);
    }

    <T> T choice(String name, List<T> choices) {
        String text = text(name);
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new BadInput(
                        "'" + name + "' must be one of " + choices.toString().toLowerCase(Locale.ROOT)));
    }

    long number(String name, long fallback, long least, long most) {
        return optional(name)
                .map(text -> Optional.ofNullable(Longs.tryParse(text))
                        .filter(number -> number >= least && number <= most)
                        .orElseThrow(() ->
                                new BadInput("'" + name + "' must be a whole number from " + least + " to " + most)))
                .orElse(fallback);
    }

    /** A JSON list, or names with commas between them. */
    List<String> names(String name) {
        return values.get(name) instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : Splitter.on(',').omitEmptyStrings().splitToList(optional(name).orElse(""));
    }

    /** A JSON object or its text. The page sends text, since JavaScript would round a large whole number. */
    Map<String, Object> object(String name) {
        Object value = values.get(name);
        return value == null
                ? Map.of()
                : Requests.object(name, value instanceof String text ? text : Json.write(value));
    }
}
