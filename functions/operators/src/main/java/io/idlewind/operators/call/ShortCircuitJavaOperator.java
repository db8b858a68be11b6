package io.idlewind.operators.call;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.ShortCircuit;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.util.List;
import java.util.Map;

@Doc("Calls a Java method, and skips the tasks below unless its result is true.")
public record ShortCircuitJavaOperator(
        @Doc("A public method, as `com.acme.Jobs.method`. It may declare a `TaskContext` and return an `Outcome`.")
        FunctionRef javaCallable,

        @Doc("Arguments by position.") @Templated @Default("[]")
        List<Object> opArgs,

        @Doc("Arguments by the name of a parameter, or of a component of the method's one record.")
        @Templated
        @Default("{}")
        Map<String, Object> opKwargs,

        @Doc(
                "Whether to skip every task below. If false, only the direct children are skipped, and trigger rules decide the rest.")
        @Default("true")
        boolean ignoreDownstreamTriggerRules)
        implements ShortCircuit<Object> {
    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        return Invocation.ofJava(javaCallable, opArgs, opKwargs).asShortCircuit(task);
    }
}
