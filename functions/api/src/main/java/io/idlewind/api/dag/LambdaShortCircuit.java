package io.idlewind.api.dag;

import io.idlewind.api.Default;
import io.idlewind.api.Outcome;
import io.idlewind.api.ShortCircuit;
import io.idlewind.api.TaskContext;
import java.util.Objects;

/** Goes on only if a lambda says so. */
record LambdaShortCircuit(@Default("true") boolean ignoreDownstreamTriggerRules) implements ShortCircuit<Object> {
    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        return Body.run(task, holds -> Objects.equals(holds, true) ? Outcome.success(true) : Outcome.stopHere());
    }
}
