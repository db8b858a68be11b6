package io.idlewind.engine.template;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The operators on dates and durations. */
final class DateArithmetic {
    // From here up pendulum measures an interval in months, which have no one length.
    private static final long SHORTEST_MONTH = 28 * Delta.DAY;

    private DateArithmetic() {}

    /** Null if Python has no such operation. */
    static @Nullable Object apply(String operator, Object a, Object b) {
        boolean adds = operator.equals("+");
        boolean subtracts = operator.equals("-");
        if ((adds && b instanceof Moment && !(a instanceof Moment)) || (operator.equals("*") && Numbers.isNumber(a))) {
            return apply(operator, b, a);
        } else if (a instanceof Moment moment && (adds || subtracts)) {
            return switch (b) {
                case RelativeDelta relative -> (adds ? relative : relative.negate()).addTo(moment);
                case Delta delta -> move(moment, delta, adds);
                case Moment earlier when subtracts -> between(earlier, moment);
                default -> null;
            };
        }
        return a instanceof Delta delta ? onDelta(operator, delta, b) : null;
    }

    static Moment shift(Moment moment, long micros) {
        return moment.plusMicros(moment.dateOnly() ? Math.floorDiv(micros, Delta.DAY) * Delta.DAY : micros);
    }

    static Delta between(Moment start, Moment end) {
        if (!start.family().equals(end.family())) {
            throw new Fault(
                    "cannot subtract a " + start.family() + " from a " + end.family() + "; convert one of them");
        } else if (start.pendulum() || end.pendulum()) {
            return new Delta(end.rank() - start.rank(), new Delta.Ends(start, end));
        }
        // Within one zone, Python subtracts wall-clock times.
        return new Delta(
                Objects.equals(start.zone(), end.zone())
                        ? Moment.datetime(end.local(), null).rank()
                                - Moment.datetime(start.local(), null).rank()
                        : end.rank() - start.rank());
    }

    private static Moment move(Moment moment, Delta delta, boolean forwards) {
        Delta.Ends ends = delta.ends();
        if (ends != null && moment.pendulum()) {
            if (Math.abs(delta.micros()) >= SHORTEST_MONTH
                    || !ends.start().offset().equals(ends.end().offset())) {
                throw new Fault(
                        "this interval spans a month or a clock change; use macros.timedelta(seconds=interval.total_seconds())");
            } else if (forwards && Math.abs(delta.micros()) >= Delta.DAY) {
                return moment.with(moment.local().plus(delta.micros(), ChronoUnit.MICROS), moment.zone(), true);
            }
        }
        long micros = moment.dateOnly() ? Math.floorDiv(delta.micros(), Delta.DAY) * Delta.DAY : delta.micros();
        return moment.plusMicros(forwards ? micros : -micros);
    }

    private static @Nullable Object onDelta(String operator, Delta delta, Object operand) {
        BigInteger micros = Numbers.of(delta.micros());
        if (operand instanceof Delta other) {
            return switch (operator) {
                case "/", "//" -> Numbers.apply(operator, micros, Numbers.of(other.micros()));
                case "+", "-", "%" ->
                    other.withMicros(delta.withMicros(
                                    Numbers.integer(Numbers.apply(operator, micros, Numbers.of(other.micros())))
                                            .longValueExact())
                            .micros());
                default -> null;
            };
        } else if (!Numbers.isNumber(operand)) {
            return null;
        }
        BigDecimal result = switch (operator) {
            case "*" -> new BigDecimal(micros).multiply(Numbers.exact(operand)).setScale(0, RoundingMode.HALF_EVEN);
            case "/" -> new BigDecimal(micros).divide(Numbers.exact(operand), 0, RoundingMode.HALF_EVEN);
            case "//" -> Numbers.exact(Numbers.apply(operator, micros, Numbers.integer(operand)));
            default -> null;
        };
        return result == null ? null : delta.withMicros(result.longValueExact());
    }
}
