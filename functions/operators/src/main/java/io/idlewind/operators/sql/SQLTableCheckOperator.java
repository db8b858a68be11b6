package io.idlewind.operators.sql;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Fails unless each of some conditions holds for a table, or for every row of it.")
public record SQLTableCheckOperator(
        @Doc(TABLE) @Templated Code table,

        @Doc("For each check's name, its check_statement, such as COUNT(*) > 0, and perhaps a partition_clause.")
        @Templated
        Map<String, Map<String, Code>> checks,

        @Doc(PARTITION) @Templated @Nullable Code partitionClause,
        @Doc(Queries.CONN_ID) @Templated String connId,
        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(RETRY) @Default("true") boolean retryOnFailure)
        implements Check {

    private static final String STATEMENT = "check_statement";
    private static final String ROWS = "partition_clause";

    public SQLTableCheckOperator {
        if (checks.isEmpty()
                || !checks.values().stream()
                        .allMatch(check -> check != null
                                && check.get(STATEMENT) != null
                                && Set.of(STATEMENT, ROWS).containsAll(check.keySet()))) {
            throw new IllegalArgumentException("checks must give at least one check, each with a check_statement and"
                    + " perhaps a partition_clause");
        }
    }

    @Override
    public List<String> faults(TaskContext task, Source source) {
        List<String> faults = new ArrayList<>();
        checks.forEach((name, check) -> {
            Code query = SqlText.join(
                    "SELECT MIN(passed) FROM (SELECT CASE WHEN ",
                    requireNonNull(check.get(STATEMENT)),
                    "\nTHEN 1 ELSE 0 END AS passed",
                    Check.from(table, partitionClause, check.get(ROWS)),
                    ") checked");
            Object worst = source.row(query, null).getFirst();
            if (!(worst instanceof Number passed && passed.intValue() == 1)) {
                faults.add(name + (worst == null ? " has no rows to check" : " does not hold"));
            }
        });
        return faults;
    }
}
