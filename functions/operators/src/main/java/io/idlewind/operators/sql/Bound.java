package io.idlewind.operators.sql;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ways to compare a result with an expected value, named as in {@code column_mapping}. */
enum Bound {
    EQUAL_TO,
    GREATER_THAN,
    GEQ_TO,
    LESS_THAN,
    LEQ_TO;

    /**
     * Compares numbers if the limit is one, and otherwise text, which puts dates in order.
     *
     * @param tolerance the fraction of the limit by which the result may miss it
     */
    boolean holds(@Nullable Object result, Object limit, BigDecimal tolerance) {
        Optional<BigDecimal> number = Check.number(limit);
        if (number.isEmpty()) {
            int order = String.valueOf(result).compareTo(limit.toString());
            return result instanceof String && holds(order, order);
        }
        BigDecimal slack = number.get().multiply(tolerance).abs();
        return Check.number(result)
                .map(value -> holds(
                        value.compareTo(number.get().subtract(slack)),
                        value.compareTo(number.get().add(slack))))
                .orElse(false);
    }

    private boolean holds(int againstLowest, int againstHighest) {
        return switch (this) {
            case EQUAL_TO -> againstLowest >= 0 && againstHighest <= 0;
            case GREATER_THAN -> againstLowest > 0;
            case GEQ_TO -> againstLowest >= 0;
            case LESS_THAN -> againstHighest < 0;
            case LEQ_TO -> againstHighest <= 0;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
