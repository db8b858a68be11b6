package io.idlewind.engine.operator;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JavaType;
import com.google.common.primitives.Primitives;
import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Default;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Times;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Values;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the plain values of a definition, once rendered, into the types that an operator declares. */
public final class Conversions {
    private Conversions() {}

    /**
     * Converts a value that is plain JSON but for any {@link Code} in it. A duration is a number of seconds, and a lone
     * value stands for a list of one.
     *
     * @throws IllegalArgumentException with a message that says what was expected and does not repeat the value
     */
    public static @Nullable Object convert(@Nullable Object value, Type type) {
        return convert(value, Json.VALUES.constructType(type));
    }

    /** The value that a {@link Default} stands for. */
    static @Nullable Object fromDefault(String text, Type type) {
        JavaType target = Json.VALUES.constructType(type);
        boolean isText = target.hasRawClass(String.class) || target.hasRawClass(Code.class) || target.isEnumType();
        try {
            return convert(isText ? text : Json.VALUES.readValue(text, Object.class), target);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("has a @Default that is not JSON", e);
        }
    }

    private static @Nullable Object convert(@Nullable Object value, JavaType type) {
        if (value == null) {
            return null;
        }
        if (type.hasRawClass(List.class)) {
            List<?> items = value instanceof List<?> list ? list : List.of(value);
            return items.stream()
                    .map(item -> convert(item, type.getContentType()))
                    .toList();
        }
        if (type.hasRawClass(Map.class) && type.getKeyType().hasRawClass(String.class)) {
            if (!(value instanceof Map<?, ?> map)) {
                throw new IllegalArgumentException("must be a map");
            }
            Map<String, @Nullable Object> converted = new LinkedHashMap<>();
            map.forEach((key, item) -> converted.put(String.valueOf(key), convert(item, type.getContentType())));
            return converted;
        }
        if (type.hasRawClass(Code.class)) {
            return value instanceof Code ? value : Code.of(text(value));
        }
        return type.hasRawClass(CodeTree.class) ? new CodeTree(value) : convertPlain(plain(value), type);
    }

    private static @Nullable Object convertPlain(@Nullable Object value, JavaType type) {
        if (value == null || type.getRawClass().isInstance(value)) {
            return value;
        }
        if (type.hasRawClass(String.class)) {
            return text(value);
        }
        if (type.hasRawClass(FunctionRef.class)) {
            return new FunctionRef(text(value));
        }
        if (type.hasRawClass(Duration.class)) {
            return duration(value);
        }
        if (type.hasRawClass(Instant.class)) {
            return Times.parse(text(value), ZoneOffset.UTC);
        }
        if (type.isEnumType()) {
            return constant(text(value), type.getRawClass().getEnumConstants());
        }
        return withJackson(value, type);
    }

    private static Object withJackson(Object value, JavaType type) {
        Class<?> target = Primitives.wrap(type.getRawClass());
        if (target.isInstance(value)) {
            return value;
        }
        boolean whole = target == Integer.class || target == Long.class;
        String expected =
                whole ? "a whole number" : "a " + target.getSimpleName().toLowerCase(Locale.ROOT);
        // Jackson would cut off a fraction, and read empty text as zero or false.
        if ((whole && value instanceof Double number && number % 1 != 0)
                || (value instanceof String text && text.isBlank())) {
            throw new IllegalArgumentException("must be " + expected);
        }
        try {
            return Json.VALUES.convertValue(value, type);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("must be " + expected, e);
        }
    }

    /** The value with each {@link Code} in it replaced by its text. */
    public static @Nullable Object plain(@Nullable Object value) {
        return value instanceof Code code ? code.text() : Values.mapItems(value, Conversions::plain);
    }

    private static String text(Object value) {
        if (value instanceof Map || value instanceof List) {
            throw new IllegalArgumentException("must be text");
        }
        return value instanceof Boolean truth ? (truth ? "True" : "False") : value.toString();
    }

    private static Duration duration(Object value) {
        try {
            BigDecimal seconds = new BigDecimal(text(value).strip());
            return Duration.ofSeconds(
                    seconds.longValue(),
                    seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("must be a duration", e);
        }
    }

    private static Object constant(String name, Object[] constants) {
        return Arrays.stream(constants)
                .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "must be one of " + Arrays.toString(constants).toLowerCase(Locale.ROOT)));
    }
}
