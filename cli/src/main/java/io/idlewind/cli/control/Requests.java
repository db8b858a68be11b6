package io.idlewind.cli.control;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.api.Times;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.schedule.Timetable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads the values that people type, and throws {@link BadInput} for those that are wrong. */
public final class Requests {
    private Requests() {}

    /** A time, which is in the given zone unless it has an offset. */
    public static Instant time(String name, String text, ZoneId zone) {
        try {
            return Times.parse(text, zone);
        } catch (IllegalArgumentException e) {
            throw new BadInput(name + ": " + e.getMessage(), e);
        }
    }

    /** The end of a range that includes it. A day with no time means all of that day. */
    public static Instant endOfRange(String name, String text, ZoneId zone) {
        Instant time = time(name, text, zone);
        return text.strip().matches("\\d{8}|\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?")
                ? LocalDate.ofInstant(time, zone)
                        .plusDays(1)
                        .atStartOfDay(zone)
                        .toInstant()
                        .minus(1, ChronoUnit.MICROS)
                : time;
    }

    /** A JSON object. The message never repeats the text, which may hold secrets. */
    public static Map<String, Object> object(String name, String json) {
        Object value;
        try {
            value = Json.VALUES.readValue(json, Object.class);
        } catch (JsonProcessingException e) {
            String where = e.getLocation() == null
                    ? ""
                    : " at line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            throw new BadInput(
                    name + " is not valid JSON" + where + "; write an object, as in {\"key\": \"value\"}", e);
        }
        if (!(value instanceof Map<?, ?> map)) {
            throw new BadInput(name + " is not a JSON object; write one, as in {\"key\": \"value\"}");
        }
        Map<String, Object> object = new LinkedHashMap<>();
        map.forEach((key, item) -> object.put((String) key, item));
        return object;
    }

    /** The name of a pool, variable or connection. */
    public static String name(String what, String name) {
        if (name.isBlank() || name.length() > Limits.ID_CHARS || name.chars().anyMatch(Character::isISOControl)) {
            throw new BadInput(
                    "the name of " + what + " is 1 to " + Limits.ID_CHARS + " printable characters; choose another");
        }
        return name;
    }

    public static Backfill backfill(Engine engine, String dagId, String id) {
        return Optional.of(id)
                .filter(given -> !given.isEmpty())
                .flatMap(given -> engine.backfills().get(dagId, given))
                .orElseThrow(() -> new BadInput("DAG '" + dagId + "' has no backfill '" + id + "'; `"
                        + engine.ports().host().command("backfill", dagId, "--list") + "` shows them"));
    }

    /** Each command, or click, is a request of its own. */
    public static String newId(Engine engine) {
        return Long.toHexString(engine.ports().host().random());
    }

    /** The id that Airflow gives a run that was triggered without one. */
    public static String manualRunId(Instant now) {
        return Timetable.runId(RunType.MANUAL, Slot.at(now));
    }
}
