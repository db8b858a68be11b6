package io.idlewind.testkit;

import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.engine.definition.TaskDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a task does in place of its own work. Each try, or check of a sensor, takes the next answer, and the last answer
 * repeats: {@code stub("extract").fails("timeout").returns(orders)}.
 */
public final class Stub {
    private final List<Function<TaskContext, Outcome<?>>> answers = new ArrayList<>();
    private int calls;

    Stub() {}

    /** Succeeds with this result. A branch follows the id or ids, and a short circuit goes on only for true. */
    public Stub returns(@Nullable Object result) {
        return answers(_ -> Outcome.success(result));
    }

    public Stub succeeds() {
        return returns(null);
    }

    /** Fails the try, which then follows {@code retries}. */
    public Stub fails(String reason) {
        return answers(_ -> Outcome.failed(reason));
    }

    public Stub skips() {
        return answers(_ -> Outcome.skipped("the test's stub skips it"));
    }

    /** A sensor finds that its condition does not hold yet. */
    public Stub notYet() {
        return answers(_ -> Outcome.notYet());
    }

    /** Works the outcome out, and may push XComs on the way. */
    public Stub answers(Function<TaskContext, Outcome<?>> answer) {
        answers.add(answer);
        return this;
    }

    /** How many tries and checks it has answered. */
    public int calls() {
        return calls;
    }

    Outcome<?> next(TaskContext task, TaskDefinition definition) {
        Outcome<?> outcome = answers.isEmpty()
                ? Outcome.done()
                : answers.get(Math.min(calls, answers.size() - 1)).apply(task);
        calls++;
        if (!(outcome instanceof Outcome.Success<?> success)) {
            return outcome;
        }
        Object result = success.value();
        if (definition.kind() != TaskDefinition.Kind.BRANCH && definition.kind() != TaskDefinition.Kind.SHORT_CIRCUIT) {
            return outcome;
        }
        if (result instanceof Boolean holds) {
            return holds ? outcome : Outcome.stopHere();
        }
        Stream<?> ids = result instanceof Collection<?> several ? several.stream() : Stream.ofNullable(result);
        return Outcome.follow(ids.map(String::valueOf).toList(), result);
    }
}
