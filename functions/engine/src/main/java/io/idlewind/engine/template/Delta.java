package io.idlewind.engine.template;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code timedelta}, or pendulum's interval, which is what subtracting one of its times gives. */
record Delta(long micros, @Nullable Ends ends) implements Ordered {
    static final long SECOND = 1_000_000;
    static final long MINUTE = 60 * SECOND;
    static final long HOUR = 60 * MINUTE;
    static final long DAY = 24 * HOUR;
    static final List<String> PARAMETERS =
            List.of("days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks");

    private static final Map<String, Long> UNITS = Map.of(
            "days",
            DAY,
            "seconds",
            SECOND,
            "microseconds",
            1L,
            "milliseconds",
            1000L,
            "minutes",
            MINUTE,
            "hours",
            HOUR,
            "weeks",
            7 * DAY);
    private static final Signatures METHODS = new Signatures("total_seconds");
    private static final Signatures INTERVAL_METHODS = new Signatures(
            "total_seconds total_minutes total_hours total_days in_seconds in_minutes in_hours in_days in_weeks");

    record Ends(Moment start, Moment end) {}

    Delta(long micros) {
        this(micros, null);
    }

    /** Adds up those of the arguments that are named after units of a fixed length. */
    static Delta of(Args args) {
        BigDecimal sum = BigDecimal.ZERO;
        for (String unit : PARAMETERS) {
            sum = sum.add(Numbers.exact(args.get(unit, BigInteger.ZERO)).multiply(BigDecimal.valueOf(unit(unit))));
        }
        return new Delta(sum.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
    }

    /** The result of arithmetic. */
    Delta withMicros(long result) {
        if (ends != null) {
            throw new Fault("an interval between two times allows no more arithmetic; use its total_seconds()");
        }
        return new Delta(result);
    }

    @Override
    public String family() {
        return "timedelta";
    }

    @Override
    public long rank() {
        return micros;
    }

    @Override
    public String type() {
        return ends == null ? "timedelta" : "interval";
    }

    @Override
    public @Nullable Object attribute(String name) {
        // An interval's parts all take its sign; a timedelta's sign is in its days.
        long days = ends == null ? Math.floorDiv(micros, DAY) : micros / DAY;
        long rest = micros - days * DAY;
        return switch (name) {
            case "days" -> Numbers.of(days);
            case "seconds" -> Numbers.of(rest / SECOND);
            case "microseconds" -> Numbers.of(rest % SECOND);
            default -> (ends == null ? METHODS : INTERVAL_METHODS).function(name, _ -> measure(name));
        };
    }

    @Override
    public String str() {
        if (ends != null) {
            throw new Fault("an interval cannot be printed; use .days, .in_hours() or .total_seconds()");
        }
        long days = Math.floorDiv(micros, DAY);
        String time = new TimeOfDay(LocalTime.ofNanoOfDay(Math.floorMod(micros, DAY) * 1000)).str();
        return (days == 0 ? "" : days + (Math.abs(days) == 1 ? " day, " : " days, "))
                + time.substring(time.startsWith("0") ? 1 : 0);
    }

    private Object measure(String method) {
        long unit = unit(method.substring(method.indexOf('_') + 1));
        if (method.startsWith("total")) {
            return (double) micros / SECOND / ((double) unit / SECOND);
        } else if (ends == null || unit < DAY) {
            return Numbers.of(micros / unit);
        }
        // Pendulum counts calendar days here, not spans of 24 hours.
        return Numbers.of(ChronoUnit.DAYS.between(
                        ends.start.local().toLocalDate(), ends.end.local().toLocalDate())
                / (unit / DAY));
    }

    private static long unit(String name) {
        return requireNonNull(UNITS.get(name));
    }
}
