package io.idlewind.api.dag;

import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import org.jspecify.annotations.Nullable;

/** Runs a task's lambda. The arguments are the items of a mapped task. */
record LambdaTask(@Nullable Object item, @Nullable Object other) implements Operator<Object> {
    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        return Body.run(task, result -> Outcome.success(Body.unwrapped(result)));
    }
}
