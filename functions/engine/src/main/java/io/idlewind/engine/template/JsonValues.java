package io.idlewind.engine.template;

import static io.idlewind.engine.definition.Placeholders.DATE;
import static io.idlewind.engine.definition.Placeholders.DATETIME;
import static io.idlewind.engine.definition.Placeholders.TIMEDELTA;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.idlewind.api.Code;
import io.idlewind.engine.common.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between the engine's plain JSON values and a template's. Only those types pass, in either direction. */
final class JsonValues {
    private JsonValues() {}

    /** A copy that a template may change. */
    static Object from(@Nullable Object json) {
        return convert(json, false);
    }

    /** The same for a definition or XCom, where dates and durations are tagged. */
    static Object fromDefinition(@Nullable Object json) {
        return convert(json, true);
    }

    static Object parseJson(String text, String what) {
        Budget.allocate(text.length());
        try {
            return from(Json.VALUES.readValue(text, Object.class));
        } catch (JsonProcessingException _) {
            // Jackson's message quotes the text, which may be a secret.
            throw new Fault(what + " is not JSON; correct it, or read it as plain text");
        }
    }

    /** Dates and durations come out tagged, as they are in a definition. */
    static @Nullable Object toJson(Object marked) {
        Budget.items(1);
        Object value = Py.defined(marked);
        if (value == None.NONE) {
            return null;
        } else if (value instanceof BigInteger integer) {
            return narrow(integer);
        } else if (value instanceof Boolean || (value instanceof Double real && Double.isFinite(real))) {
            return value;
        } else if (value instanceof Items items) {
            return items.values.stream().map(JsonValues::toJson).toList();
        } else if (value instanceof Dict dict) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            dict.entries().forEach(entry -> map.put(JsonPrinter.key(Data.peel(entry.key())), toJson(entry.value())));
            return map;
        } else if (value instanceof Moment moment) {
            return Map.of(moment.dateOnly() ? DATE : DATETIME, moment.iso("T", "auto"));
        } else if (value instanceof Delta delta) {
            return Map.of(TIMEDELTA, (double) delta.micros() / Delta.SECOND);
        } else if (value instanceof Double) {
            throw new Fault("JSON has no " + Printer.str(value) + "; use a finite number");
        }
        String text = Printer.str(value);
        Budget.allocate(text.length());
        return text;
    }

    private static Number narrow(BigInteger integer) {
        if (integer.bitLength() < Integer.SIZE) {
            return integer.intValue();
        }
        return integer.bitLength() < Long.SIZE ? (Number) integer.longValue() : integer;
    }

    private static Object convert(@Nullable Object json, boolean tagged) {
        if (json == null) {
            return None.NONE;
        } else if (json instanceof String || json instanceof Boolean || json instanceof BigInteger) {
            return json;
        } else if (json instanceof Double || json instanceof Float || json instanceof BigDecimal) {
            return ((Number) json).doubleValue();
        } else if (json instanceof Number number) {
            return Numbers.of(number.longValue());
        } else if (json instanceof Collection<?> list) {
            return Items.list(list.stream().map(item -> convert(item, tagged)).toList());
        } else if (json instanceof Map<?, ?> map) {
            Object typed =
                    tagged && map.size() == 1 ? untag(map.entrySet().iterator().next()) : null;
            if (typed != null) {
                return typed;
            }
            Dict dict = new Dict();
            map.forEach((key, value) -> dict.put(from(key), convert(value, tagged)));
            return dict;
        } else if (json instanceof Templates.Outside outside) {
            return new Data(fromDefinition(outside.value()));
        } else if (json instanceof Code code) {
            return new Output().print(new Data.Mixed(code, code.text())).toValue();
        } else if (json instanceof Instant time) {
            return Moment.of(time);
        }
        return from(Json.VALUES.convertValue(json, Object.class));
    }

    private static @Nullable Object untag(Map.Entry<?, ?> tag) {
        return switch (String.valueOf(tag.getKey())) {
            case DATETIME -> {
                Moment time = AirflowMacros.parseIso(String.valueOf(tag.getValue()));
                yield new Moment(time.local(), time.zone(), false, false, true);
            }
            case DATE -> Moment.date(LocalDate.parse(String.valueOf(tag.getValue())), false);
            case TIMEDELTA -> Delta.of(new Args(List.of(), Map.of("seconds", from(tag.getValue()))));
            default -> null;
        };
    }
}
