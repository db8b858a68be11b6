package io.idlewind.engine.load;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.engine.load.tree.Node;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every spelling of a length of time. */
final class DurationReader {
    private static final String EXPECTED = "a duration, such as 90 (seconds), '5 minutes' or '1h 30m'";
    private static final BigDecimal LONGEST_SECONDS = BigDecimal.valueOf(1000L * 366 * 86_400);
    private static final String[] UNITS = {
        "days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"
    };

    private static final Pattern PLAIN = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern ISO = Pattern.compile("p(\\d+w)?(\\d+d)?(t[\\d.hms]+)?");
    private static final Pattern PART =
            Pattern.compile("\\G\\s*(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([a-z]+)[\\s,]*(?:and\\b)?");
    private static final Pattern CLOCK =
            Pattern.compile("(?:(\\d{1,6}) days?, )?(\\d{1,6}):(\\d\\d):(\\d\\d(?:\\.\\d{1,9})?)");

    private DurationReader() {}

    static Duration nonNegative(Node node) {
        Duration duration = read(node);
        if (duration.isNegative()) {
            throw node.fault(node.key() + " is negative; give a duration of zero or more");
        }
        return duration;
    }

    /** Whether {@code __type__} makes it a duration. */
    static boolean isTyped(Node node) {
        return Typed.is(node, "timedelta", "duration", "Duration", "relativedelta");
    }

    static Duration read(Node node) {
        if (isTyped(node)) {
            return sum(Typed.of(node).arguments(UNITS));
        }
        if (node.isMap()) {
            if (Typed.is(node) || node.map().isEmpty()) {
                throw node.mustBe(EXPECTED);
            }
            return sum(new Typed("timedelta", node).arguments(UNITS));
        }
        Object value = node.isList() ? null : node.scalar();
        if (value instanceof Duration duration) {
            return duration;
        }
        if (value instanceof Number
                || (value instanceof String text && PLAIN.matcher(text.strip()).matches())) {
            return ofSeconds(node.number(), node);
        }
        return (node.isText() ? parse(node) : Optional.<Duration>empty()).orElseThrow(() -> node.mustBe(EXPECTED));
    }

    /** The duration that text with units gives, such as {@code 1 day 2 hours}, {@code 0:05:00} or {@code PT5M}. */
    static Optional<Duration> parse(Node node) {
        String text = node.text().strip().toLowerCase(Locale.ROOT);
        boolean negative = text.startsWith("-");
        return magnitude(negative ? text.substring(1) : text)
                .map(seconds -> ofSeconds(negative ? seconds.negate() : seconds, node));
    }

    /** As a JSON number: whole if it can be. */
    static Number seconds(Duration duration) {
        if (duration.toNanosPart() != 0) {
            return duration.toSeconds() + duration.toNanosPart() / 1e9;
        }
        long whole = duration.toSeconds();
        return whole == (int) whole ? (Number) (int) whole : (Number) whole;
    }

    private static Optional<BigDecimal> magnitude(String text) {
        Matcher clock = CLOCK.matcher(text);
        String parts = text;
        if (clock.matches()) {
            parts = requireNonNullElse(clock.group(1), "0") + "d" + clock.group(2) + "h" + clock.group(3) + "m"
                    + clock.group(4) + "s";
        } else if (ISO.matcher(text).matches()) {
            parts = text.substring(1).replace("t", "");
        }
        BigDecimal total = BigDecimal.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(parts); part.find(); end = part.end()) {
            BigDecimal unit = secondsIn(part.group(2));
            if (unit.signum() == 0) {
                return Optional.empty();
            }
            total = total.add(new BigDecimal(part.group(1)).multiply(unit));
        }
        return end > 0 && end == parts.length() ? Optional.of(total) : Optional.empty();
    }

    private static Duration sum(Node units) {
        BigDecimal total = BigDecimal.ZERO;
        for (Map.Entry<String, Node> unit : units.map().entrySet()) {
            total = total.add(unit.getValue().number().multiply(secondsIn(unit.getKey())));
        }
        return ofSeconds(total, units);
    }

    /** Zero for what is not a unit. */
    private static BigDecimal secondsIn(String unit) {
        return switch (unit) {
            case "microsecond", "microseconds" -> BigDecimal.valueOf(1, 6);
            case "ms", "millisecond", "milliseconds" -> BigDecimal.valueOf(1, 3);
            case "s", "sec", "secs", "second", "seconds" -> BigDecimal.ONE;
            case "m", "min", "mins", "minute", "minutes" -> BigDecimal.valueOf(60);
            case "h", "hr", "hrs", "hour", "hours" -> BigDecimal.valueOf(3_600);
            case "d", "day", "days" -> BigDecimal.valueOf(86_400);
            case "w", "week", "weeks" -> BigDecimal.valueOf(604_800);
            default -> BigDecimal.ZERO;
        };
    }

    private static Duration ofSeconds(BigDecimal seconds, Node place) {
        if (seconds.abs().compareTo(LONGEST_SECONDS) > 0) {
            throw place.fault(place.key() + " is over a thousand years; check its unit");
        }
        return Duration.of(
                seconds.movePointRight(6).setScale(0, RoundingMode.HALF_EVEN).longValue(), ChronoUnit.MICROS);
    }
}
