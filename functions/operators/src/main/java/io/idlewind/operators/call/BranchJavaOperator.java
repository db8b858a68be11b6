package io.idlewind.operators.call;

import io.idlewind.api.Branch;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.util.List;
import java.util.Map;

@Doc("Calls a Java method that returns the task or group ids to follow, and skips the other tasks directly below.")
public record BranchJavaOperator(
        @Doc("A public method, as `com.acme.Jobs.method`. It may declare a `TaskContext` and return an `Outcome`.")
        FunctionRef javaCallable,

        @Doc("Arguments by position.") @Templated @Default("[]")
        List<Object> opArgs,

        @Doc("Arguments by the name of a parameter, or of a component of the method's one record.")
        @Templated
        @Default("{}")
        Map<String, Object> opKwargs)
        implements Branch<Object> {
    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        return Invocation.ofJava(javaCallable, opArgs, opKwargs).asBranch(task);
    }
}
