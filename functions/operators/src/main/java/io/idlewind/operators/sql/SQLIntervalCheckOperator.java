package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Doc("Fails if a table's metrics for the run's day are too far from those of some days before.")
public record SQLIntervalCheckOperator(
        @Doc(TABLE) @Templated Code table,

        @Doc("For each SQL expression, such as COUNT(*), the ratio that it must stay below.")
        Map<String, Double> metricsThresholds,

        @Doc("The column that holds the day.") @Default("ds") @Templated
        Code dateFilterColumn,

        @Doc("How many days before, with either sign.") @Default("-7")
        int daysBack,

        @Doc("max_over_min, or relative_diff for the difference over the earlier value.") @Default("max_over_min")
        Formula ratioFormula,

        @Doc("Whether a metric passes if it is zero on either day.") @Default("true")
        boolean ignoreZero,

        @Doc(Queries.CONN_ID) @Templated String connId,
        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(RETRY) @Default("true") boolean retryOnFailure)
        implements Check {

    /** The ways to work out a ratio. */
    public enum Formula {
        MAX_OVER_MIN,
        RELATIVE_DIFF
    }

    public SQLIntervalCheckOperator {
        if (metricsThresholds.isEmpty() || metricsThresholds.values().stream().anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("metrics_thresholds must give at least one metric, each with a number");
        }
    }

    @Override
    public List<String> faults(TaskContext task, Source source) {
        LocalDate day = task.run().day();
        LocalDate earlier = day.minusDays(Math.abs((long) daysBack));
        Iterator<@Nullable Object> before = source.row(metricsOn(earlier), null).iterator();
        Iterator<@Nullable Object> now = source.row(metricsOn(day), null).iterator();
        List<String> faults = new ArrayList<>();
        metricsThresholds.forEach((metric, threshold) -> {
            Object reference = before.next();
            Object current = now.next();
            if (!holds(asDouble(current), asDouble(reference), threshold)) {
                faults.add(metric + " was " + reference + " on " + earlier + " and " + current + " on " + day
                        + ", and their ratio must be below " + threshold);
            }
        });
        return faults;
    }

    private Code metricsOn(LocalDate day) {
        return SqlText.join(
                "SELECT " + String.join(", ", metricsThresholds.keySet()),
                Check.from(table, SqlText.join(dateFilterColumn, " = '" + day + "'"), null));
    }

    private boolean holds(double current, double reference, double threshold) {
        if (current == 0 || reference == 0) {
            return ignoreZero;
        }
        double ratio = ratioFormula == Formula.MAX_OVER_MIN
                ? Math.max(current, reference) / Math.min(current, reference)
                : Math.abs(current - reference) / reference;
        return ratio < threshold;
    }

    /** A null becomes NaN, which is below no threshold. */
    private static double asDouble(@Nullable Object value) {
        return Check.number(value).map(BigDecimal::doubleValue).orElse(Double.NaN);
    }
}
