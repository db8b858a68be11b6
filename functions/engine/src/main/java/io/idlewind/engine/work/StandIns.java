package io.idlewind.engine.work;

import io.idlewind.api.Operator;
import io.idlewind.api.TaskContext;
import io.idlewind.engine.definition.Call;
import java.util.Optional;

/** Lets a test run something else in place of a task's or a callback's operator. */
@FunctionalInterface
public interface StandIns {
    StandIns NONE = _ -> Optional.empty();

    Optional<Operator<?>> of(TaskContext task);

    default Optional<Operator<?>> ofCallback(TaskContext task, Call callback) {
        return of(task);
    }

    /** Is told of a connection that a task looked for and did not find. It may fail the task. */
    default void missingConnection(String id) {}
}
