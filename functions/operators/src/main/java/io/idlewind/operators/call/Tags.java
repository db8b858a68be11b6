package io.idlewind.operators.call;

import io.idlewind.api.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Times in JSON: a map whose one key names the Python type. */
final class Tags {
    private static final String DATETIME = "__datetime__";
    private static final String DATE = "__date__";
    private static final String TIMEDELTA = "__timedelta__";

    private Tags() {}

    /** The value with the times and {@link Attributes} in it tagged. */
    static @Nullable Object encode(@Nullable Object value) {
        return switch (value) {
            case Instant time -> Map.of(DATETIME, Times.format(time));
            case LocalDate day -> Map.of(DATE, day.toString());
            case Duration time -> Map.of(TIMEDELTA, time.toSeconds() + time.toNanosPart() / 1e9);
            case Attributes(var values) -> Collections.singletonMap("__object__", encode(values));
            case null, default -> within(value, Tags::encode);
        };
    }

    /** The value with Java's types for the tagged times in it. A time with no offset is in UTC. */
    static @Nullable Object decode(@Nullable Object value) {
        if (value instanceof Attributes object) {
            return decode(object.values());
        }
        if (value instanceof Map<?, ?> map && map.size() == 1) {
            if (map.get(DATETIME) instanceof String time) {
                return Times.parse(time, ZoneOffset.UTC);
            }
            if (map.get(DATE) instanceof String day) {
                return LocalDate.parse(day);
            }
            if (map.get(TIMEDELTA) instanceof Number seconds) {
                return Duration.of(Math.round(seconds.doubleValue() * 1e6), ChronoUnit.MICROS);
            }
        }
        return within(value, Tags::decode);
    }

    private static @Nullable Object within(@Nullable Object value, UnaryOperator<@Nullable Object> change) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> changed = new LinkedHashMap<>();
            map.forEach((key, item) -> changed.put(key, change.apply(item)));
            return changed;
        }
        return value instanceof List<?> list ? list.stream().map(change).toList() : value;
    }
}
