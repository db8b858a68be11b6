package io.idlewind.api.dag;

import io.idlewind.api.Alert;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TriggerRule;
import io.idlewind.api.XCom;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A task of a DAG that is being built. It stands for its result too. */
public final class Task<T> extends Output<T> implements TaskSettings<Task<T>> {
    Task(Member member, Supplier<Type> result) {
        super(member, XCom.RETURN_VALUE, result, false);
    }

    @Override
    public Task<T> arg(String key, @Nullable Object value) {
        member.set(key, value);
        return this;
    }

    @Override
    public Task<T> after(Step... earlier) {
        super.after(earlier);
        return this;
    }

    /** What the task pushes under a key. */
    public <U> Output<U> output(String key, Class<U> type) {
        return new Output<>(member, key, () -> type, false);
    }

    /** Runs an operator once for each item of a list, which becomes the argument. Several calls give every combination. */
    public Task<List<T>> expand(String argument, Input<? extends Collection<?>> items) {
        member.set("expand", argument, items);
        return new Task<>(member, () -> List.class);
    }

    public Task<List<T>> expand(String argument, Collection<?> items) {
        member.set("expand", argument, Document.inStableOrder(items).toList());
        return new Task<>(member, () -> List.class);
    }

    public Task<T> triggerRule(TriggerRule rule) {
        return arg("trigger_rule", rule);
    }

    /** Also pushes each component of a record, or entry of a map, under its own key. */
    public Task<T> multipleOutputs() {
        return arg("multiple_outputs", true);
    }

    /** The assets that a success updates. */
    public Task<T> outlets(String... uris) {
        return arg("outlets", List.of(uris));
    }

    public Task<T> asSetup() {
        return arg("is_setup", true);
    }

    public Task<T> asTeardown() {
        return arg("is_teardown", true);
    }

    /** Adds a callback for {@code EXECUTE}, {@code SUCCESS}, {@code FAILURE}, {@code RETRY} or {@code SKIPPED}. */
    public Task<T> on(Alert.Kind occasion, Callback callback) {
        if (occasion == Alert.Kind.SLA_MISS || occasion == Alert.Kind.DEADLINE) {
            throw new IllegalArgumentException("only a DAG has a callback for " + occasion + "; add it there");
        }
        member.append(Callback.keyFor(occasion), callback);
        return this;
    }

    public Task<T> onFailure(Work.Action<TaskContext> callback) {
        return on(Alert.Kind.FAILURE, Callback.running(callback));
    }

    public Task<T> onSuccess(Work.Action<TaskContext> callback) {
        return on(Alert.Kind.SUCCESS, Callback.running(callback));
    }
}
