package io.idlewind.operators.python;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Needs;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.call.Invocation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Calls a Python function. What it returns becomes the XCom.")
@Needs(Needs.Facility.PYTHON)
public record PythonOperator(
        @Doc("The function, as `module.function` or `file.py:function`.")
        FunctionRef pythonCallable,

        @Doc("Positional arguments.") @Templated @Default("[]")
        List<Object> opArgs,

        @Doc("Keyword arguments. The function also gets the entries of the context that it declares.")
        @Templated
        @Default("{}")
        Map<String, Object> opKwargs,

        @Doc("Templates that the function finds rendered in the context, as `templates_dict`.") @Templated @Nullable
        Map<String, Object> templatesDict,

        @Doc("Endings, such as `.sql`, that mark a templated value as the name of a template file.") @Default("[]")
        List<String> templatesExts,

        @Doc("Accepted for older files. The context is always provided.") @Default("true")
        boolean provideContext,

        @Doc("Whether to log the start of the result, with its sensitive keys masked.") @Default("false")
        boolean showReturnValueInLogs,

        @Doc(
                "Whether to push each entry of the result if the function is annotated to return a dict. Decorators set it.")
        @Default("false")
        boolean inferOutputs)
        implements Operator<Object> {
    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        return Invocation.ofPython(pythonCallable, opArgs, opKwargs, templatesDict)
                .loggingResult(showReturnValueInLogs)
                .inferringOutputs(inferOutputs)
                .asTask(task);
    }
}
