package io.idlewind.api.dag;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.TaskContext;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A value that a task's lambda takes, and that is known only when the task runs. */
public abstract class Input<T> {
    Input() {}

    /** The running task's context, for a lambda that takes other inputs too. */
    public static Input<TaskContext> context() {
        return reading((task, _) -> task);
    }

    /** A fixed value, such as a list to map over. */
    public static <T> Input<T> of(T value) {
        return new Fixed<>(value);
    }

    /** Several values as one list, in the order given. */
    public static <T> Input<List<T>> all(Collection<? extends Input<? extends T>> inputs) {
        List<Input<?>> parts = List.copyOf(inputs);
        return new Input<>() {
            @Override
            Object read(Workbench task, Type type) {
                return parts.stream()
                        .map(part -> part.read(task, Signature.contentOf(type)))
                        .toList();
            }

            @Override
            void feed(Member reader) {
                parts.forEach(part -> part.feed(reader));
            }
        };
    }

    /** The value, as the type that the lambda declares for it. */
    abstract @Nullable Object read(Workbench task, Type type);

    /** Makes a task wait for whatever gives this value. */
    void feed(Member reader) {}

    /** Throws if the finished DAG could not give the task this value. */
    void check(Member reader) {}

    /** What stands for it in the DAG's document. */
    Object inDocument() {
        throw new IllegalArgumentException(
                "only a lambda can take this input; give a task's output, a fixed value or a template");
    }

    /** Maps a task or group over this list, and gives each instance's item. */
    <E> Input<E> expand(Member mapped, String name) {
        mapped.set("expand", name, this);
        return new Input<>() {
            @Override
            @Nullable
            Object read(Workbench task, Type type) {
                return Input.this.item(task, name, type);
            }

            @Override
            void check(Member reader) {
                if (!reader.equals(mapped) && !reader.mappedGroup().equals(Optional.of(mapped))) {
                    throw new IllegalArgumentException(
                            "only the tasks in '" + mapped.id() + "' can take its item '" + name + "'");
                }
            }
        };
    }

    @Nullable
    Object item(Workbench task, String name, Type type) {
        return task.item(name, type, List.of());
    }

    static <T> Input<T> reading(BiFunction<Workbench, Type, @Nullable Object> source) {
        return new Input<>() {
            @Override
            @Nullable
            Object read(Workbench task, Type type) {
                return source.apply(task, type);
            }
        };
    }

    private static final class Fixed<T> extends Input<T> {
        private final T value;

        Fixed(T value) {
            this.value = requireNonNull(value);
        }

        @Override
        Object read(Workbench task, Type type) {
            return value;
        }

        @Override
        Object inDocument() {
            return new Written.Data(value);
        }

        @Override
        @Nullable
        Object item(Workbench task, String name, Type type) {
            return task.item(name, type, (Collection<?>) value);
        }
    }
}
