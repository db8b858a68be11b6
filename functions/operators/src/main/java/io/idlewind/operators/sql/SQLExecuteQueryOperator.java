package io.idlewind.operators.sql;

import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Runs SQL in one transaction, and returns the rows of its last statement.")
@Aliases({"PostgresOperator", "MySqlOperator", "SqliteOperator", "JdbcOperator"})
public record SQLExecuteQueryOperator(
        @Doc("A script, the name of a .sql file, or a list of either. A list returns a result for each item.")
        @Templated(files = ".sql")
        CodeTree sql,

        @Doc(Queries.CONN_ID)
        @Aliases({"postgres_conn_id", "mysql_conn_id", "sqlite_conn_id", "jdbc_conn_id"})
        @Templated
        String connId,

        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(Queries.PARAMETERS) @Templated @Nullable Object parameters,

        @Doc("Whether each statement commits at once, as VACUUM and the like need.") @Default("false")
        boolean autocommit,

        @Doc("Whether to send a script's statements one at a time.") @Nullable
        Boolean splitStatements,

        @Doc("Whether a split script returns only its last result, rather than the list of all.") @Default("true")
        boolean returnLast,

        @Doc("Whether to write the result to the log.") @Default("false")
        boolean showReturnValueInLogs)
        implements Operator<Object> {

    public SQLExecuteQueryOperator {
        if (scripts(sql).isEmpty()) {
            throw new IllegalArgumentException("sql is an empty list");
        }
    }

    @Override
    public Outcome<Object> run(TaskContext task) {
        List<@Nullable Object> results = new ArrayList<>();
        try (Queries queries = new Queries(task, connId, database, !autocommit)) {
            for (Code script : scripts(sql)) {
                results.addAll(queries.run(script, parameters, Boolean.TRUE.equals(splitStatements)));
            }
            queries.commit();
        }
        boolean single = !(sql.value() instanceof List) && (returnLast || Boolean.FALSE.equals(splitStatements));
        Object result = single ? results.getLast() : results;
        if (showReturnValueInLogs) {
            task.log().info("Result: " + task.preview(result));
        }
        return Outcome.success(result);
    }

    private static List<Code> scripts(CodeTree sql) {
        List<?> items = sql.value() instanceof List<?> list ? list : List.of(sql.value());
        if (!items.stream().allMatch(item -> item instanceof Code || item instanceof String)) {
            throw new IllegalArgumentException("sql must be text, or a list of texts");
        }
        return items.stream().map(SqlText::join).toList();
    }
}
