package io.idlewind.api.dag;

import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A task's lambda, and where each of its arguments comes from. */
record Body(Work lambda, List<Input<?>> inputs) {
    /** Runs the lambda of the task in hand, and says what its result means. */
    static Outcome<Object> run(TaskContext task, Function<@Nullable Object, Outcome<Object>> meaning) throws Exception {
        Workbench bench = (Workbench) task;
        Body body = bench.source().bodyOf(task.task().id());
        try {
            Object result = body.call(body.arguments(bench));
            return result instanceof Outcome<?> outcome ? widened(outcome) : meaning.apply(result);
        } catch (Stop stop) {
            return stop.outcome();
        } catch (ClassCastException e) {
            if (String.valueOf(e.getMessage()).startsWith("class java.util.LinkedHashMap ")) {
                task.log().info("If an input is JSON that no Java task made, name its type with as() or asListOf().");
            }
            throw e;
        }
    }

    /** The value that a result stands for. */
    static @Nullable Object unwrapped(@Nullable Object result) {
        return result instanceof Optional<?> optional ? optional.orElse(null) : result;
    }

    Type resultType() {
        Type result = Signature.of(lambda).result();
        return Signature.is(result, Optional.class) ? Signature.contentOf(result) : result;
    }

    private List<@Nullable Object> arguments(Workbench task) {
        Signature signature = Signature.of(lambda);
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Input<?> input : inputs) {
            Type type = signature.parameter(arguments.size());
            arguments.add(
                    Signature.is(type, Optional.class)
                            ? Optional.ofNullable(unwrapped(input.read(task, Signature.contentOf(type))))
                            : input.read(task, type));
        }
        return arguments;
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The builder's signatures tie each input to its parameter.
    private @Nullable Object call(List values) throws Exception {
        switch (lambda) {
            case Work.Function function -> {
                return function.apply(values.get(0));
            }
            case Work.Function2 function -> {
                return function.apply(values.get(0), values.get(1));
            }
            case Work.Function3 function -> {
                return function.apply(values.get(0), values.get(1), values.get(2));
            }
            case Work.Action action -> action.accept(values.get(0));
            case Work.Action2 action -> action.accept(values.get(0), values.get(1));
            default -> ((Work.Action3) lambda).accept(values.get(0), values.get(1), values.get(2));
        }
        return null;
    }

    @SuppressWarnings("unchecked") // An outcome only gives its value out.
    private static Outcome<Object> widened(Outcome<?> outcome) {
        return (Outcome<Object>) outcome;
    }
}
