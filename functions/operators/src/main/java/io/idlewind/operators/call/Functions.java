package io.idlewind.operators.call;

import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls the Python and Java functions that a DAG names. */
public final class Functions {
    private Functions() {}

    /**
     * Calls a function. As in Airflow, it gets those of the keyword arguments, and of the task's context, that it
     * declares.
     *
     * @param args JSON values, {@link Instant}s, {@link LocalDate}s, {@link Duration}s and {@link Attributes}
     * @return what it returned; a Python datetime is an {@link Instant}. It is an {@link Outcome} if Java returned one,
     *     or if Python returned a {@code PokeReturnValue} or raised Airflow's exception to skip or to fail for good.
     * @throws TaskFailure if it cannot be found, or Python raised any other exception
     */
    public static @Nullable Object call(TaskContext task, FunctionRef function, List<?> args, Map<String, ?> kwargs)
            throws Exception {
        return Tags.decode(new Invocation(function, args, kwargs).result(task));
    }

    /** The end of the task, if that is what a function asked for instead of giving a value. */
    public static <T> Optional<Outcome<T>> ending(@Nullable Object result) {
        if (result instanceof Outcome.Failed<?> failed) {
            return Optional.of(new Outcome.Failed<>(failed.reason(), failed.retryable()));
        }
        return result instanceof Outcome.Skipped<?> skipped
                ? Optional.of(Outcome.skipped(skipped.reason()))
                : Optional.empty();
    }

    /** Whether Python would take a function's result as true. */
    public static boolean isTrue(@Nullable Object value) {
        return switch (value) {
            case null -> false;
            case Boolean truth -> truth;
            case Number number -> number.doubleValue() != 0;
            case Unstorable unstorable -> unstorable.truth();
            case Outcome<?> outcome -> outcome instanceof Outcome.Success;
            case String text -> !text.isEmpty();
            case Collection<?> items -> !items.isEmpty();
            case Map<?, ?> map -> !map.isEmpty();
            default -> true;
        };
    }
}
