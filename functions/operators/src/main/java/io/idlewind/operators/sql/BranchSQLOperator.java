package io.idlewind.operators.sql;

import io.idlewind.api.Branch;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

@Doc("Follows one set of tasks or another, as the first value of a query is true or false.")
public record BranchSQLOperator(
        @Doc(Queries.SQL) @Templated(files = ".sql") Code sql,

        @Doc("What to follow on true, a number other than 0, or the text true, t, yes, y, on or 1.")
        List<String> followTaskIdsIfTrue,

        @Doc("What to follow on false, 0, or the text false, f, no, n, off or 0.")
        List<String> followTaskIdsIfFalse,

        @Doc(Queries.CONN_ID) @Default("default_conn_id") @Templated
        String connId,

        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(Queries.PARAMETERS) @Templated @Nullable Object parameters)
        implements Branch<Void> {

    @Override
    public Outcome<Void> run(TaskContext task) {
        try (Queries queries = Queries.reading(task, connId, database)) {
            Object value = queries.first(sql, parameters)
                    .orElseThrow(() -> new TaskFailure("the query returned no rows; it must return true or false"))
                    .getFirst();
            return Outcome.follow(isTrue(value) ? followTaskIdsIfTrue : followTaskIdsIfFalse, null);
        }
    }

    private static boolean isTrue(@Nullable Object value) {
        if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        return switch (String.valueOf(value).toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw new TaskFailure("the query returned " + value + ", which is neither true nor false");
        };
    }
}
