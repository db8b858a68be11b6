package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.call.Functions;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Fails unless every value of a query's first row is true: not 0, empty, false or null.")
public record SQLCheckOperator(
        @Doc(Queries.SQL) @Templated(files = {".sql", ".hql"})
        Code sql,

        @Doc(Queries.PARAMETERS) @Templated @Nullable Object parameters,
        @Doc(Queries.CONN_ID) @Templated String connId,
        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(RETRY) @Default("true") boolean retryOnFailure)
        implements Check {

    @Override
    public List<String> faults(TaskContext task, Source source) {
        List<@Nullable Object> row = source.row(sql, parameters);
        return row.stream().allMatch(Functions::isTrue) ? List.of() : List.of("not all of " + row + " are true");
    }
}
