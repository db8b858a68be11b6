package io.idlewind.operators.sql;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.google.common.primitives.Primitives;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Times;
import io.idlewind.operators.http.JsonValues;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes rows into records. A value that does not fit is a failure, and is never rounded or replaced by zero. */
final class RowMapper {
    private static final Set<Class<?>> WHOLE = Set.of(Long.class, Integer.class, Short.class, Byte.class);

    private RowMapper() {}

    static <R> Function<List<@Nullable Object>, R> of(Class<R> type, List<String> labels) {
        if (!type.isRecord()) {
            if (labels.size() != 1) {
                throw new TaskFailure("the query has the columns " + labels + "; read them as a record, or select one");
            }
            Class<R> boxed = Primitives.wrap(type);
            JavaType target = JsonValues.MAPPER.constructType(type);
            return row -> boxed.cast(convert(row.getFirst(), target, labels.getFirst()));
        }
        RecordComponent[] components = type.getRecordComponents();
        int[] columns = Stream.of(components)
                .mapToInt(component -> column(component, labels))
                .toArray();
        List<JavaType> targets = Stream.of(components)
                .map(component -> JsonValues.MAPPER.constructType(component.getGenericType()))
                .toList();
        Constructor<R> constructor = constructor(type, components);
        return row -> {
            @Nullable Object[] values = new Object[columns.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = convert(row.get(columns[i]), targets.get(i), labels.get(columns[i]));
            }
            try {
                return constructor.newInstance(values);
            } catch (ReflectiveOperationException e) {
                throw new TaskFailure(
                        "a row is no " + type.getSimpleName() + ": " + requireNonNullElse(e.getCause(), e), e);
            }
        };
    }

    /** The reverse: a record's values, in the order of its components. */
    static Function<Record, List<?>> valuesOf(Class<? extends Record> type) {
        List<Method> accessors = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getAccessor)
                .toList();
        accessors.forEach(accessor -> accessor.setAccessible(true));
        return record -> {
            List<@Nullable Object> values = new ArrayList<>(accessors.size());
            try {
                for (Method accessor : accessors) {
                    values.add(accessor.invoke(record));
                }
            } catch (ReflectiveOperationException e) {
                throw new TaskFailure(
                        "a " + type.getSimpleName() + " cannot be read: " + requireNonNullElse(e.getCause(), e), e);
            }
            return values;
        };
    }

    private static <R> Constructor<R> constructor(Class<R> type, RecordComponent[] components) {
        try {
            Constructor<R> constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("a record has no canonical constructor", e);
        }
    }

    private static int column(RecordComponent component, List<String> labels) {
        int[] matches = IntStream.range(0, labels.size())
                .filter(i -> labels.get(i)
                        .replace("_", "")
                        .equalsIgnoreCase(component.getName().replace("_", "")))
                .toArray();
        if (matches.length != 1) {
            throw new TaskFailure(component.getDeclaringRecord().getSimpleName() + "." + component.getName()
                    + " must match exactly one of the columns " + labels + "; name it with AS");
        }
        return matches[0];
    }

    private static @Nullable Object convert(@Nullable Object value, JavaType type, String label) {
        Class<?> target = Primitives.wrap(type.getRawClass());
        if (value == null && type.isPrimitive()) {
            throw new TaskFailure("the column " + label + " holds NULL; read it as " + target.getSimpleName());
        }
        if (value == null || (target.isInstance(value) && !type.isContainerType())) {
            return value;
        }
        try {
            return convertOther(value, target, type);
        } catch (IOException | IllegalArgumentException | ArithmeticException e) {
            throw new TaskFailure("the column " + label + " holds a value that is no " + target.getSimpleName(), e);
        }
    }

    private static Object convertOther(Object value, Class<?> target, JavaType type) throws IOException {
        if (WHOLE.contains(target) || target == BigDecimal.class) {
            BigDecimal number = new BigDecimal(value.toString());
            if (target == BigDecimal.class) {
                return number;
            }
            long whole = number.longValueExact();
            return target == Long.class ? whole : JsonValues.MAPPER.convertValue(whole, target);
        }
        // SQLite keeps times as text, and a time with no zone is in UTC.
        if (target == Instant.class || target == OffsetDateTime.class || target == LocalDateTime.class) {
            Instant time = Times.parse(value.toString(), ZoneOffset.UTC);
            OffsetDateTime utc = time.atOffset(ZoneOffset.UTC);
            return target == Instant.class ? time : target == OffsetDateTime.class ? utc : utc.toLocalDateTime();
        }
        if (target == String.class) {
            return value instanceof Map || value instanceof List
                    ? JsonValues.write(value)
                    : JsonValues.MAPPER.convertValue(value, String.class);
        }
        return value instanceof String json && (type.isContainerType() || target.isRecord())
                ? JsonValues.MAPPER.readValue(json, type)
                : JsonValues.MAPPER.convertValue(value, type);
    }
}
