package io.idlewind.api.dag;

import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import java.util.Objects;
import java.util.Optional;

/** Waits until a lambda gives true or a value. */
record LambdaSensor() implements Sensor<Object> {
    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        return Body.run(task, result -> {
            if (result instanceof Optional<?> found && found.isPresent()) {
                return Outcome.success(found.get());
            }
            return Objects.equals(result, true) ? Outcome.done() : Outcome.notYet();
        });
    }
}
