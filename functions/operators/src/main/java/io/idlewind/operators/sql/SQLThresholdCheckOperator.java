package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Fails unless the first value of a query lies between two thresholds, both included.")
public record SQLThresholdCheckOperator(
        @Doc(Queries.SQL) @Templated(files = {".sql", ".hql"})
        Code sql,

        @Doc("A number, or a query that returns one.") @Templated(files = {".sql", ".hql"})
        Code minThreshold,

        @Doc("A number, or a query that returns one.") @Templated(files = {".sql", ".hql"})
        Code maxThreshold,

        @Doc(Queries.CONN_ID) @Templated String connId,
        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(RETRY) @Default("true") boolean retryOnFailure)
        implements Check {

    @Override
    public List<String> faults(TaskContext task, Source source) {
        Object result = source.row(sql, null).getFirst();
        Object min = valueOf(minThreshold, source);
        Object max = valueOf(maxThreshold, source);
        boolean within = min != null
                && max != null
                && Bound.GEQ_TO.holds(result, min, BigDecimal.ZERO)
                && Bound.LEQ_TO.holds(result, max, BigDecimal.ZERO);
        return within ? List.of() : List.of(result + " is not between " + min + " and " + max);
    }

    private static @Nullable Object valueOf(Code threshold, Source source) {
        return Check.number(threshold).isPresent()
                ? threshold.text()
                : source.row(threshold, null).getFirst();
    }
}
