package io.idlewind.operators.sql;

import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.call.Functions;
import io.idlewind.operators.call.Invocation;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Waits until the first value of a query's first row is not 0, empty, false or null, or passes a check.")
public record SqlSensor(
        @Doc(Queries.CONN_ID) @Templated String connId,

        @Doc(Queries.SQL) @Templated(files = {".sql", ".hql"})
        Code sql,

        @Doc(Queries.PARAMETERS) @Templated @Nullable Object parameters,

        @Doc("Gets the value, and says whether the wait is over.") @Aliases("success_check") @Nullable
        FunctionRef success,

        @Doc("Gets the value first, and fails the try by returning true.") @Aliases("failure_check") @Nullable
        FunctionRef failure,

        @Doc("Gets the first row, and returns the value to judge in place of its first.") @Nullable
        FunctionRef selector,

        @Doc("Whether no rows fails the try, rather than meaning not yet.") @Default("false")
        boolean failOnEmpty)
        implements Sensor<Object> {

    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        Optional<List<@Nullable Object>> row;
        try (Queries queries = Queries.reading(task, connId, null)) {
            row = queries.first(sql, parameters);
        }
        if (row.isEmpty()) {
            return failOnEmpty
                    ? Outcome.failed("the query returned no rows, and fail_on_empty is set")
                    : Outcome.notYet();
        }
        Object value =
                selector == null ? row.get().getFirst() : Functions.call(task, selector, List.of(row.get()), Map.of());
        Optional<Outcome<Object>> ending = Functions.ending(value);
        if (ending.isPresent()) {
            return ending.get();
        }
        if (failure != null) {
            Outcome<Object> failed = judge(task, failure, value);
            if (!(failed instanceof Outcome.Waiting)) {
                return failed instanceof Outcome.Success
                        ? Outcome.failed("the failure check is met by " + value)
                        : failed;
            }
        }
        if (success != null) {
            return judge(task, success, value);
        }
        return Functions.isTrue(value) && !"0".equals(value) ? Outcome.done() : Outcome.notYet();
    }

    private static Outcome<Object> judge(TaskContext task, FunctionRef check, @Nullable Object value) throws Exception {
        return new Invocation(check, Collections.singletonList(value), Map.of(), Map.of(), false).asSensor(task);
    }
}
