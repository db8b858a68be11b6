package io.idlewind.operators.sql;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Doc("Fails unless every value of a query's first row is the expected one.")
public record SQLValueCheckOperator(
        @Doc(Queries.SQL) @Templated(files = {".sql", ".hql"})
        Code sql,

        @Doc("The expected number or text.") @Templated String passValue,

        @Doc("The fraction of a number by which the result may miss it.") @Nullable
        Double tolerance,

        @Doc(Queries.PARAMETERS) @Templated @Nullable Object parameters,
        @Doc(Queries.CONN_ID) @Templated String connId,
        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(RETRY) @Default("true") boolean retryOnFailure)
        implements Check {

    @Override
    public List<String> faults(TaskContext task, Source source) {
        return source.row(sql, parameters).stream()
                .filter(value -> !passes(value))
                .map(value -> value + " is not " + passValue
                        + (tolerance == null ? "" : " within a tolerance of " + tolerance))
                .toList();
    }

    private boolean passes(@Nullable Object value) {
        if (Check.number(passValue).isPresent()) {
            return Bound.EQUAL_TO.holds(value, passValue, BigDecimal.valueOf(requireNonNullElse(tolerance, 0.0)));
        }
        // Airflow compares what Python prints.
        return passValue.equals(
                value instanceof Boolean truth ? (truth ? "True" : "False") : Objects.toString(value, "None"));
    }
}
