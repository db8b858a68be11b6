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
        return switch (value) {
            case None _ -> null;
            case BigInteger integer -> narrow(integer);
            case Double real
            when !Double.isFinite(real) ->
                throw new Fault("JSON has no " + Printer.str(value) + "; use a finite number");
            case Boolean _, Double _ -> value;
            case Items items -> items.values.stream().map(JsonValues::toJson).toList();
            case Dict dict -> {
                Map<String, @Nullable Object> map = new LinkedHashMap<>();
                dict.entries()
                        .forEach(entry -> map.put(JsonPrinter.key(Data.peel(entry.key())), toJson(entry.value())));
                yield map;
            }
            case Moment moment -> Map.of(moment.dateOnly() ? DATE : DATETIME, moment.iso("T", "auto"));
            case Delta delta -> Map.of(TIMEDELTA, (double) delta.micros() / Delta.SECOND);
            default -> {
                String text = Printer.str(value);
                Budget.allocate(text.length());
                yield text;
            }
        };
    }

    private static Number narrow(BigInteger integer) {
        if (integer.bitLength() < Integer.SIZE) {
            return integer.intValue();
        }
        return integer.bitLength() < Long.SIZE ? (Number) integer.longValue() : integer;
    }

    private static Object convert(@Nullable Object json, boolean tagged) {
        return switch (json) {
            case null -> None.NONE;
            case String _, Boolean _, BigInteger _ -> json;
            case Double _, Float _, BigDecimal _ -> ((Number) json).doubleValue();
            case Number number -> Numbers.of(number.longValue());
            case Collection<?> list ->
                Items.list(list.stream().map(item -> convert(item, tagged)).toList());
            case Map<?, ?> map -> {
                Object typed = tagged && map.size() == 1
                        ? untag(map.entrySet().iterator().next())
                        : null;
                if (typed != null) {
                    yield typed;
                }
                Dict dict = new Dict();
                map.forEach((key, value) -> dict.put(from(key), convert(value, tagged)));
                yield dict;
            }
            case Templates.Outside outside -> new Data(fromDefinition(outside.value()));
            case Code code ->
                new Output().print(new Data.Mixed(code, code.text())).toValue();
            case Instant time -> Moment.of(time);
            default -> from(Json.VALUES.convertValue(json, Object.class));
        };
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
