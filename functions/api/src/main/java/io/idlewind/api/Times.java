package io.idlewind.api;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Airflow's ways of printing and reading a time. */
public final class Times {
    private static final DateTimeFormatter SECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT);
    private static final DateTimeFormatter MICROS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSxxx", Locale.ROOT);
    private static final Pattern WRITTEN = Pattern.compile(
            "(\\d{4})(?:([-/.])(\\d\\d?)\\2(\\d\\d?)|(\\d\\d)(\\d\\d))"
                    + "(?:(?:T|\\s+)(\\d\\d?)(?::?(\\d\\d)(?::?(\\d\\d)(?:[.,](\\d{1,9}))?)?)?)?"
                    + "\\s*(Z|UTC|[+-]\\d\\d?(?::?\\d\\d)?)?",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern YEAR_LAST = Pattern.compile(
            "(\\d\\d?|[a-z]{3,9})[-/. ]+(\\d\\d?|[a-z]{3,9})[-/., ]+(\\d{4})(?!\\d)", Pattern.CASE_INSENSITIVE);

    private Times() {}

    /** As Python's {@code isoformat()} in UTC: {@code 2024-03-15T06:30:00+00:00}. */
    public static String format(Instant time) {
        return (time.get(ChronoField.MICRO_OF_SECOND) == 0 ? SECONDS : MICROS).format(time.atOffset(ZoneOffset.UTC));
    }

    /**
     * Reads a date, with an optional time and offset, to the microsecond. The year may come last only if the day
     * cannot be taken for the month.
     *
     * @param zone applies if the text has no offset
     * @throws IllegalArgumentException with a message for the user
     */
    public static Instant parse(String text, ZoneId zone) {
        Matcher written = WRITTEN.matcher(yearFirst(text.strip()));
        if (!written.matches()) {
            throw new IllegalArgumentException("'" + text
                    + "' is not a date; write the year first, as in 2024-03-15 or 2024-03-15T06:30:00+00:00");
        }
        try {
            int month = written.group(2) == null ? 5 : 3;
            String fraction = requireNonNullElse(written.group(10), "") + "000000";
            LocalDateTime local = LocalDateTime.of(
                    number(written, 1),
                    number(written, month),
                    number(written, month + 1),
                    number(written, 7),
                    number(written, 8),
                    number(written, 9),
                    Integer.parseInt(fraction.substring(0, 6)) * 1000);
            String offset = written.group(11);
            // In a repeated hour Airflow means the second occurrence.
            return local.atZone(offset == null ? zone : offsetOf(offset))
                    .withLaterOffsetAtOverlap()
                    .toInstant();
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("'" + text + "' is not a date: " + e.getMessage(), e);
        }
    }

    /** Rewrites 15 Mar 2024 or 3/15/2024, and leaves 01/02/2024 to be refused. */
    private static String yearFirst(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.lookingAt()) {
            return text;
        }
        List<String> readings = Stream.of(1, 2)
                .filter(month ->
                        monthOf(date.group(month)) > 0 && date.group(3 - month).matches("\\d+"))
                .map(month -> date.group(3) + "-" + monthOf(date.group(month)) + "-" + number(date, 3 - month))
                .distinct()
                .toList();
        return readings.size() == 1 ? readings.getFirst() + text.substring(date.end()) : text;
    }

    /** Zero if the text is neither a month's number nor the start of its English name. */
    private static int monthOf(String text) {
        return Stream.of(Month.values())
                .filter(month ->
                        text.matches("0?" + month.getValue()) || month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    /** YAML allows a one-digit hour before the minutes, as in +5:30, and java.time does not. */
    private static ZoneId offsetOf(String text) {
        return ZoneId.of(text.toUpperCase(Locale.ROOT).replaceFirst("^([+-])(\\d:)", "$10$2"));
    }

    private static int number(Matcher written, int group) {
        return Integer.parseInt(requireNonNullElse(written.group(group), "0"));
    }
}
