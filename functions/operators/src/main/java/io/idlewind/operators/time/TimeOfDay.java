package io.idlewind.operators.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;

/** A wall-clock time as a DAG file writes it. */
record TimeOfDay(LocalTime time) {
    private static final Pattern WRITTEN = Pattern.compile("\\d\\d?:.*");

    /** Whether the text is meant as a time of day, and not as a date. */
    static boolean resembles(String text) {
        return WRITTEN.matcher(text.strip()).matches();
    }

    static TimeOfDay read(String text) {
        try {
            return new TimeOfDay(LocalTime.parse(text.strip().replaceFirst("^\\d:", "0$0")));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a time of day; write it in quotes, as in '06:30' or '18:00:30'", e);
        }
    }

    Instant onDayOf(Instant instant, ZoneId zone) {
        return LocalDate.ofInstant(instant, zone).atTime(time).atZone(zone).toInstant();
    }
}
