package io.idlewind.operators.call;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.util.List;
import java.util.Map;

@Doc("Calls a function as a callback. Python gets the context as its first argument; Java may declare a `TaskContext`.")
public record FunctionCallback(
        @Doc("The Python or Java function.") FunctionRef function,

        @Doc("Keyword arguments for it.") @Templated @Default("{}")
        Map<String, Object> kwargs)
        implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) throws Exception {
        boolean java = function.text().strip().startsWith(JavaMethod.PREFIX);
        Object result = new Invocation(function, java ? List.of() : List.of(PythonCall.CONTEXT), kwargs).result(task);
        return result instanceof Outcome.Failed<?> failed ? Outcome.failed(failed.reason()) : Outcome.done();
    }
}
