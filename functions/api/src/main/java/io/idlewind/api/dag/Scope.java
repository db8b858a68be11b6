package io.idlewind.api.dag;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.Operator;
import io.idlewind.api.TaskContext;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A DAG or a group: a place to add tasks.
 *
 * <p>A lambda takes the task's context, or up to three {@link Input}s. Its result becomes the task's XCom. One that
 * only calls a void method needs braces: {@code task -> { task.log().info("hello"); }}.
 *
 * @param <S> which of the two it is, so that calls chain
 */
public abstract class Scope<S> implements TaskSettings<S> {
    final Member member;

    Scope(Member member) {
        this.member = member;
    }

    abstract S self();

    /** Sets any key that a DAG, or a group, takes in YAML. */
    public S set(String key, @Nullable Object value) {
        member.set(key, value);
        return self();
    }

    @Override
    public S arg(String key, @Nullable Object value) {
        member.set("default_args", key, value);
        return self();
    }

    /** Adds a group, whose id goes before those of its tasks. */
    public Group group(String id) {
        Group group = new Group(new Member(id, member));
        member.groups.add(group.member);
        return group;
    }

    public <R> Task<R> task(String id, Work.Function<TaskContext, R> body) {
        return task(id, Input.context(), body);
    }

    public Task<Void> task(String id, Work.Action<TaskContext> body) {
        return task(id, Input.context(), body);
    }

    public <A, R> Task<R> task(String id, Input<A> input, Work.Function<A, R> body) {
        return lambda(id, LambdaTask.class, body, input);
    }

    public <A> Task<Void> task(String id, Input<A> input, Work.Action<A> body) {
        return lambda(id, LambdaTask.class, body, input);
    }

    public <A, B, R> Task<R> task(String id, Input<A> first, Input<B> second, Work.Function2<A, B, R> body) {
        return lambda(id, LambdaTask.class, body, first, second);
    }

    public <A, B> Task<Void> task(String id, Input<A> first, Input<B> second, Work.Action2<A, B> body) {
        return lambda(id, LambdaTask.class, body, first, second);
    }

    public <A, B, C, R> Task<R> task(
            String id, Input<A> first, Input<B> second, Input<C> third, Work.Function3<A, B, C, R> body) {
        return lambda(id, LambdaTask.class, body, first, second, third);
    }

    public <A, B, C> Task<Void> task(
            String id, Input<A> first, Input<B> second, Input<C> third, Work.Action3<A, B, C> body) {
        return lambda(id, LambdaTask.class, body, first, second, third);
    }

    /** Adds a task with one instance for each item of a list. Its output is the list of their results. */
    public <A, R> Task<List<R>> expand(String id, Input<? extends Collection<A>> items, Work.Function<A, R> body) {
        return mapped(id, body, task -> List.of(items.expand(task, "item")));
    }

    public <A> Task<List<Void>> expand(String id, Input<? extends Collection<A>> items, Work.Action<A> body) {
        return mapped(id, body, task -> List.of(items.expand(task, "item")));
    }

    /** The same with a further input, which every instance gets whole. */
    public <A, B, R> Task<List<R>> expand(
            String id, Input<? extends Collection<A>> items, Input<B> shared, Work.Function2<A, B, R> body) {
        return mapped(id, body, task -> List.of(items.expand(task, "item"), shared));
    }

    public <A, B> Task<List<Void>> expand(
            String id, Input<? extends Collection<A>> items, Input<B> shared, Work.Action2<A, B> body) {
        return mapped(id, body, task -> List.of(items.expand(task, "item"), shared));
    }

    /** Adds a task with one instance for each pair of an item of one list and an item of another. */
    public <A, B, R> Task<List<R>> expandPairs(
            String id,
            Input<? extends Collection<A>> items,
            Input<? extends Collection<B>> others,
            Work.Function2<A, B, R> body) {
        return mapped(id, body, task -> List.of(items.expand(task, "item"), others.expand(task, "other")));
    }

    /**
     * Adds a task that chooses among the tasks directly below it, and skips the rest. The lambda returns a task, a
     * group, an id, a list of them, or null for none.
     */
    public Task<Object> branch(String id, Work.Function<TaskContext, Object> choice) {
        return branch(id, Input.context(), choice);
    }

    public <A> Task<Object> branch(String id, Input<A> input, Work.Function<A, Object> choice) {
        return lambda(id, LambdaBranch.class, choice, input);
    }

    public <A, B> Task<Object> branch(String id, Input<A> first, Input<B> second, Work.Function2<A, B, Object> choice) {
        return lambda(id, LambdaBranch.class, choice, first, second);
    }

    /** Adds a task that skips every task below it unless a condition holds. */
    public Task<Boolean> shortCircuit(String id, Work.Function<TaskContext, Boolean> condition) {
        return shortCircuit(id, Input.context(), condition);
    }

    public <A> Task<Boolean> shortCircuit(String id, Input<A> input, Work.Function<A, Boolean> condition) {
        return lambda(id, LambdaShortCircuit.class, condition, input);
    }

    public <A, B> Task<Boolean> shortCircuit(
            String id, Input<A> first, Input<B> second, Work.Function2<A, B, Boolean> condition) {
        return lambda(id, LambdaShortCircuit.class, condition, first, second);
    }

    /** Adds a task that checks a condition until it holds, with no worker held between checks. */
    public Task<Void> sensor(String id, Work.Function<TaskContext, Boolean> condition) {
        return lambda(id, LambdaSensor.class, condition, Input.context());
    }

    public <A> Task<Void> sensor(String id, Input<A> input, Work.Function2<A, TaskContext, Boolean> condition) {
        return lambda(id, LambdaSensor.class, condition, input, Input.context());
    }

    /** Adds a sensor that looks for a value until there is one, which becomes its result. */
    public <R> Task<R> waitFor(String id, Work.Function<TaskContext, Optional<R>> search) {
        return lambda(id, LambdaSensor.class, search, Input.context());
    }

    public <A, R> Task<R> waitFor(String id, Input<A> input, Work.Function2<A, TaskContext, Optional<R>> search) {
        return lambda(id, LambdaSensor.class, search, input, Input.context());
    }

    /** Adds a task of an operator as YAML names it. Give its arguments with {@link Task#arg}. */
    public Task<Object> operator(String id, String operator) {
        return new Task<>(add(id, operator), () -> Object.class);
    }

    public <R> Task<R> operator(String id, Class<? extends Operator<R>> operator) {
        return new Task<>(add(id, operator.getName()), () -> Object.class);
    }

    /** Adds a task of an operator's record, whose components are its arguments. Templates in them are rendered. */
    public <R> Task<R> operator(String id, Operator<R> operator) {
        Map<String, @Nullable Object> arguments = argumentsOf(operator);
        Member task = add(id, operator.getClass().getName());
        arguments.forEach(task::set);
        return new Task<>(task, () -> Object.class);
    }

    /** Adds a {@code BashOperator}, whose result is the last line that it prints. */
    public Task<String> bash(String id, String command) {
        return new Task<String>(add(id, "BashOperator"), () -> String.class).arg("bash_command", command);
    }

    /** Adds a task that does nothing, to join or separate others. */
    public Task<Void> empty(String id) {
        return new Task<>(add(id, "EmptyOperator"), () -> Void.class);
    }

    static Map<String, @Nullable Object> argumentsOf(Operator<?> operator) {
        if (!operator.getClass().isRecord()) {
            throw new IllegalArgumentException("an operator must be a record; to run a lambda, use task()");
        }
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        for (RecordComponent component : operator.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            try {
                arguments.put(
                        component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
                        accessor.invoke(operator));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("cannot read " + component, e);
            }
        }
        return arguments;
    }

    private <R> Task<R> lambda(String id, Class<?> operator, Work lambda, Input<?>... inputs) {
        Member task = add(id, operator.getName());
        return new Task<>(task, attach(task, lambda, List.of(inputs))::resultType);
    }

    private <R> Task<R> mapped(String id, Work lambda, Function<Member, List<Input<?>>> inputs) {
        Member task = add(id, LambdaTask.class.getName());
        Body body = attach(task, lambda, inputs.apply(task));
        return new Task<>(task, () -> Signature.listOf(body.resultType()));
    }

    private static Body attach(Member task, Work lambda, List<Input<?>> inputs) {
        inputs.forEach(input -> input.feed(task));
        task.body = new Body(requireNonNull(lambda), inputs);
        return task.body;
    }

    private Member add(String id, String operator) {
        Member task = new Member(id, member);
        task.set("operator", operator);
        member.tasks.add(task);
        return task;
    }
}
