package io.idlewind.operators.call;

import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function with its arguments, and what its result means to each kind of operator.
 *
 * @param context entries that Python finds in the task's context, besides the usual ones
 * @param inferOutputs whether a Python function that is annotated to return a dict pushes each entry
 */
public record Invocation(
        FunctionRef function,
        List<?> args,
        Map<String, ?> kwargs,
        Map<String, ?> context,
        boolean inferOutputs,
        boolean logsResult) {
    public Invocation(FunctionRef function, List<?> args, Map<String, ?> kwargs) {
        this(function, args, kwargs, Map.of(), false);
    }

    public Invocation(
            FunctionRef function, List<?> args, Map<String, ?> kwargs, Map<String, ?> context, boolean inferOutputs) {
        this(function, args, kwargs, context, inferOutputs, false);
    }

    /** For an argument that can only name Java, where the prefix may be left out. */
    static Invocation ofJava(FunctionRef method, List<?> args, Map<String, ?> kwargs) {
        String text = method.text().strip();
        return new Invocation(
                new FunctionRef(text.startsWith(JavaMethod.PREFIX) ? text : JavaMethod.PREFIX + text), args, kwargs);
    }

    /** For the Python operators, which all offer {@code templates_dict} in the context. */
    public static Invocation ofPython(
            FunctionRef function, List<?> args, Map<String, ?> kwargs, @Nullable Map<String, ?> templatesDict) {
        return new Invocation(function, args, kwargs, Collections.singletonMap("templates_dict", templatesDict), false);
    }

    public Invocation inferringOutputs(boolean infer) {
        return new Invocation(function, args, kwargs, context, infer, logsResult);
    }

    public Invocation loggingResult(boolean logs) {
        return new Invocation(function, args, kwargs, context, inferOutputs, logs);
    }

    /** The result is the task's XCom. */
    public Outcome<Object> asTask(TaskContext task) throws Exception {
        return outcome(task, Outcome::success);
    }

    /** The result names what to follow. */
    public Outcome<Object> asBranch(TaskContext task) throws Exception {
        return outcome(task, value -> {
            Collection<?> chosen = value instanceof Collection<?> several
                    ? several
                    : Stream.ofNullable(value).toList();
            if (!chosen.stream().allMatch(String.class::isInstance)) {
                return Outcome.failed(function.text()
                        + " must return a task id, a list of them or nothing, but it returned " + value);
            }
            List<String> ids = chosen.stream().map(String.class::cast).toList();
            return Outcome.follow(ids, value);
        });
    }

    /** The result says whether to go on. */
    public Outcome<Object> asShortCircuit(TaskContext task) throws Exception {
        return outcome(task, value -> {
            if (Functions.isTrue(value)) {
                return Outcome.success(value instanceof Unstorable ? true : value);
            }
            return Outcome.follow(List.of(), value instanceof Unstorable ? false : value);
        });
    }

    /** The result says whether the wait is over. */
    public Outcome<Object> asSensor(TaskContext task) throws Exception {
        return outcome(task, value -> Functions.isTrue(value) ? Outcome.done() : Outcome.notYet());
    }

    @SuppressWarnings("unchecked") // An outcome only gives its value out.
    private Outcome<Object> outcome(TaskContext task, Function<@Nullable Object, Outcome<Object>> meaning)
            throws Exception {
        Object result = result(task);
        if (logsResult && !(result instanceof Outcome || result instanceof Unstorable)) {
            task.log().info("Done. Returned value was: " + task.preview(result));
        }
        return result instanceof Outcome<?> outcome ? (Outcome<Object>) outcome : meaning.apply(result);
    }

    @Nullable
    Object result(TaskContext task) throws Exception {
        String name = function.text().strip();
        return name.startsWith(JavaMethod.PREFIX)
                ? JavaMethod.find(name, task.dag().classLoader()).call(task, args, kwargs)
                : new PythonCall(task, this).run();
    }
}
