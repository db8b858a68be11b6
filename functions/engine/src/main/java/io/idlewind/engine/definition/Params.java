package io.idlewind.engine.definition;

import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a run's conf to the JSON Schema keywords of a DAG's params. No message repeats a value, which may be secret. */
public final class Params {
    /** The names that {@code type} takes. */
    public static final Set<String> TYPES = Set.of("string", "integer", "number", "boolean", "array", "object", "null");

    /** The keywords that take a number. */
    public static final Set<String> BOUNDS = Set.of(
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "multipleOf",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems");

    /** The keywords that are checked. */
    public static final Set<String> KEYWORDS = Sets.union(
            BOUNDS,
            Set.of(
                    "type",
                    "enum",
                    "const",
                    "pattern",
                    "format",
                    "items",
                    "uniqueItems",
                    "properties",
                    "required",
                    "additionalProperties",
                    "anyOf"));

    private final List<String> faults = new ArrayList<>();

    private Params() {}

    /** What is wrong with the conf, one sentence for each fault. Keys that are not params are allowed. */
    public static List<String> check(Map<String, Param> params, Map<String, Object> conf) {
        Params check = new Params();
        params.forEach((name, param) -> {
            if (conf.containsKey(name)) {
                check.value("param " + name, conf.get(name), param.schema());
            } else if (param.required()) {
                check.faults.add("param " + name + " has no default; give it in the run's conf");
            }
        });
        return List.copyOf(check.faults);
    }

    private void value(String name, @Nullable Object value, Map<?, ?> schema) {
        Object type = schema.get("type");
        List<?> types =
                type instanceof List<?> list ? list : Stream.ofNullable(type).toList();
        if (!types.isEmpty() && types.stream().noneMatch(one -> isA(value, one))) {
            faults.add(name + " must be of type "
                    + types.stream().map(String::valueOf).collect(Collectors.joining(" or ")));
            return;
        }
        if (schema.get("enum") instanceof List<?> allowed) {
            require(allowed.stream().anyMatch(one -> same(one, value)), name + " must be one of " + allowed);
        }
        if (schema.containsKey("const")) {
            require(same(schema.get("const"), value), name + " must keep its fixed value");
        }
        if (schema.get("anyOf") instanceof List<?> choices) {
            require(
                    choices.stream().anyMatch(choice -> fits(value, choice)),
                    name + " must fit one of its anyOf choices");
        }
        switch (value) {
            case Number number -> number(name, number, schema);
            case String text -> text(name, text, schema);
            case List<?> items -> list(name, items, schema);
            case Map<?, ?> entries -> map(name, entries, schema);
            case null, default -> {}
        }
    }

    private static boolean fits(@Nullable Object value, Object schema) {
        Params trial = new Params();
        trial.value("", value, schema instanceof Map<?, ?> keywords ? keywords : Map.of());
        return trial.faults.isEmpty();
    }

    private void number(String name, Number number, Map<?, ?> schema) {
        if (!Double.isFinite(number.doubleValue())) {
            faults.add(name + " must be a finite number");
            return;
        }
        bound(number, schema.get("minimum"), order -> order >= 0, name + " must be at least ");
        bound(number, schema.get("maximum"), order -> order <= 0, name + " must be at most ");
        bound(number, schema.get("exclusiveMinimum"), order -> order > 0, name + " must be above ");
        bound(number, schema.get("exclusiveMaximum"), order -> order < 0, name + " must be below ");
        if (schema.get("multipleOf") instanceof Number step && step.doubleValue() > 0) {
            require(exact(number).remainder(exact(step)).signum() == 0, name + " must be a multiple of " + step);
        }
    }

    private void text(String name, String text, Map<?, ?> schema) {
        size(name, text.codePointCount(0, text.length()), schema.get("minLength"), schema.get("maxLength"));
        if (schema.get("pattern") instanceof String pattern) {
            try {
                // Python, unlike Java, knows named groups as (?P<name>).
                Pattern compiled = Pattern.compile(pattern.replace("(?P<", "(?<"));
                require(compiled.matcher(text).find(), name + " must match " + pattern);
            } catch (PatternSyntaxException e) {
                faults.add(name + " has a pattern that is not a regular expression: " + e.getDescription());
            }
        }
        if (schema.get("format") instanceof String format) {
            require(hasFormat(text, format), name + " must be in the format " + format + " (ISO 8601)");
        }
    }

    private void list(String name, List<?> items, Map<?, ?> schema) {
        size(name, items.size(), schema.get("minItems"), schema.get("maxItems"));
        if (Objects.equals(schema.get("uniqueItems"), true)) {
            require(new HashSet<>(items).size() == items.size(), name + " must not repeat an item");
        }
        if (schema.get("items") instanceof Map<?, ?> each) {
            for (int i = 0; i < items.size(); i++) {
                value(name + "[" + i + "]", items.get(i), each);
            }
        }
    }

    private void map(String name, Map<?, ?> entries, Map<?, ?> schema) {
        if (schema.get("required") instanceof List<?> keys) {
            keys.forEach(key -> require(entries.containsKey(key), name + " must have the key " + key));
        }
        Map<?, ?> properties = schema.get("properties") instanceof Map<?, ?> declared ? declared : Map.of();
        entries.forEach((key, item) -> {
            Object rule = properties.containsKey(key) ? properties.get(key) : schema.get("additionalProperties");
            require(!Objects.equals(rule, false), name + " must not have the key " + key);
            if (rule instanceof Map<?, ?> keywords) {
                value(name + "." + key, item, keywords);
            }
        });
    }

    private void size(String name, int size, @Nullable Object least, @Nullable Object most) {
        bound(size, least, order -> order >= 0, name + " must have a length of at least ");
        bound(size, most, order -> order <= 0, name + " must have a length of at most ");
    }

    private void bound(Number value, @Nullable Object limit, IntPredicate allowed, String message) {
        if (limit instanceof Number number) {
            require(allowed.test(exact(value).compareTo(exact(number))), message + number);
        }
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            faults.add(otherwise);
        }
    }

    private static boolean hasFormat(String text, String format) {
        try {
            Object parsed = switch (format) {
                case "date" -> LocalDate.parse(text);
                case "date-time" -> OffsetDateTime.parse(text);
                case "time" -> LocalTime.parse(text);
                default -> text;
            };
            return parsed != null;
        } catch (DateTimeParseException _) {
            return false;
        }
    }

    private static boolean isA(@Nullable Object value, @Nullable Object type) {
        return switch (String.valueOf(type)) {
            case "string" -> value instanceof String;
            case "integer" -> value instanceof Number number && number.doubleValue() % 1 == 0;
            case "number" -> value instanceof Number;
            case "boolean" -> value instanceof Boolean;
            case "array" -> value instanceof List;
            case "object" -> value instanceof Map;
            default -> value == null;
        };
    }

    private static boolean same(@Nullable Object one, @Nullable Object other) {
        return (one instanceof Number a && other instanceof Number b && Double.isFinite(b.doubleValue()))
                ? exact(a).compareTo(exact(b)) == 0
                : Objects.equals(one, other);
    }

    private static BigDecimal exact(Number number) {
        return new BigDecimal(number.toString());
    }
}
