package io.idlewind.engine.load;

import io.idlewind.api.Times;
import io.idlewind.engine.load.tree.Node;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every spelling of a date and of a time zone. */
final class DateReader {
    private DateReader() {}

    /**
     * Reads a date.
     *
     * @param zone applies unless the date has an offset of its own
     * @param now relative text such as {@code 2 days} counts back from the midnight before this
     */
    static Instant read(Node node, ZoneId zone, Instant now) {
        if (node.isText()) {
            Optional<Duration> ago = DurationReader.parse(node.with(node.text().replaceFirst("(?i) ago\\s*$", "")));
            if (ago.isPresent()) {
                return LocalDate.ofInstant(now, zone)
                        .atStartOfDay()
                        .minus(ago.get())
                        .atZone(zone)
                        .toInstant();
            }
        }
        if (!isTyped(node) && (node.isMap() || node.isList())) {
            throw node.mustBe("a date, such as 2024-03-15");
        }
        try {
            Temporal typed = typed(node);
            return Times.parse(typed == null ? node.text() : iso(typed), zone);
        } catch (IllegalArgumentException e) {
            throw node.fault(node.key() + " " + e.getMessage());
        }
    }

    private static boolean isTyped(Node node) {
        return Typed.is(node, "datetime", "DateTime", "date", "Date");
    }

    /** The date or time that YAML or {@code __type__} gives; null for any other value, text included. */
    static @Nullable Temporal typed(Node node) {
        if (!isTyped(node)) {
            return !node.isMap() && !node.isList() && node.scalar() instanceof Temporal time ? time : null;
        }
        Typed call = Typed.of(node);
        Node parts = call.arguments("year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo", "tz");
        try {
            LocalDate date = LocalDate.of(
                    parts.get("year").whole(1),
                    parts.get("month").whole(1),
                    parts.get("day").whole(1));
            if (call.name().equalsIgnoreCase("date")) {
                return date;
            }
            LocalDateTime time = date.atTime(part(parts, "hour"), part(parts, "minute"), part(parts, "second"))
                    .with(ChronoField.MICRO_OF_SECOND, part(parts, "microsecond"));
            Node zone = parts.get(parts.has("tz") ? "tz" : "tzinfo");
            return zone.isNull() ? time : time.atZone(zone(zone));
        } catch (DateTimeException e) {
            throw node.fault(node.key() + " is not a date: " + e.getMessage());
        }
    }

    /** A {@code datetime.time} as text. */
    static String timeOfDay(Typed time) {
        Node parts = time.arguments("hour", "minute", "second");
        return String.format(
                Locale.ROOT, "%02d:%02d:%02d", part(parts, "hour"), part(parts, "minute"), part(parts, "second"));
    }

    private static int part(Node parts, String name) {
        return parts.has(name) ? parts.get(name).whole(0) : 0;
    }

    /** As Python's {@code isoformat()}. */
    static String iso(Temporal time) {
        return switch (time) {
            case LocalDateTime local ->
                Times.format(local.toInstant(ZoneOffset.UTC)).replace("+00:00", "");
            case OffsetDateTime exact ->
                iso(exact.toLocalDateTime()) + exact.getOffset().getId().replace("Z", "+00:00");
            case ZonedDateTime zoned -> iso(zoned.toOffsetDateTime());
            case Instant instant -> Times.format(instant);
            default -> time.toString();
        };
    }

    static ZoneId zone(Node node) {
        Node name = node;
        if (Typed.is(node, "timezone", "Timezone", "ZoneInfo")) {
            Node arguments = Typed.of(node).arguments("name", "key");
            name = arguments.get(arguments.has("key") ? "key" : "name");
        }
        String text = name.text().strip();
        if (text.equalsIgnoreCase("UTC") || text.endsWith("timezone.utc") || text.equals("pendulum.UTC")) {
            return ZoneId.of("UTC");
        }
        try {
            return ZoneId.of(text);
        } catch (DateTimeException _) {
            Set<String> zones = ZoneId.getAvailableZoneIds();
            return zones.stream()
                    .filter(text::equalsIgnoreCase)
                    .findFirst()
                    .map(ZoneId::of)
                    .orElseThrow(() -> node.fault("there is no time zone '" + text + "'; "
                            + Spelling.advice(text, zones, "use a name such as Europe/Berlin")));
        }
    }
}
