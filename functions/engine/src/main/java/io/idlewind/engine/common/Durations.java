package io.idlewind.engine.common;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Durations for people to read. */
public final class Durations {
    private Durations() {}

    /** Such as {@code 1h 30m} or {@code 0.25s}. */
    public static String inWords(Duration duration) {
        List<String> parts = new ArrayList<>();
        add(parts, duration.toDays(), "d");
        add(parts, duration.toHoursPart(), "h");
        add(parts, duration.toMinutesPart(), "m");
        if (parts.isEmpty() && duration.toMillisPart() != 0) {
            return duration.toMillis() / 1000.0 + "s";
        }
        add(parts, duration.toSecondsPart(), "s");
        return parts.isEmpty() ? "0s" : String.join(" ", parts);
    }

    private static void add(List<String> parts, long amount, String unit) {
        if (amount != 0) {
            parts.add(amount + unit);
        }
    }
}
