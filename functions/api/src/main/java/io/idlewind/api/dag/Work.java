package io.idlewind.api.dag;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of a task's lambda. Each may throw, which fails the try.
 *
 * <p>A function extends the action of the same arity, so that the compiler prefers it where a lambda could be either.
 * They are {@link Serializable} only because that makes the compiler record their types: none is ever serialized.
 */
public interface Work extends Serializable {
    /** Takes one value and has no result. */
    @FunctionalInterface
    interface Action<A> extends Work {
        void accept(A first) throws Exception;
    }

    /** Takes one value. */
    @FunctionalInterface
    interface Function<A, R> extends Action<A> {
        @Nullable
        R apply(A first) throws Exception;

        @Override
        default void accept(A first) throws Exception {
            apply(first);
        }
    }

    /** Takes two values and has no result. */
    @FunctionalInterface
    interface Action2<A, B> extends Work {
        void accept(A first, B second) throws Exception;
    }

    /** Takes two values. */
    @FunctionalInterface
    interface Function2<A, B, R> extends Action2<A, B> {
        @Nullable
        R apply(A first, B second) throws Exception;

        @Override
        default void accept(A first, B second) throws Exception {
            apply(first, second);
        }
    }

    /** Takes three values and has no result. */
    @FunctionalInterface
    interface Action3<A, B, C> extends Work {
        void accept(A first, B second, C third) throws Exception;
    }

    /** Takes three values. */
    @FunctionalInterface
    interface Function3<A, B, C, R> extends Action3<A, B, C> {
        @Nullable
        R apply(A first, B second, C third) throws Exception;

        @Override
        default void accept(A first, B second, C third) throws Exception {
            apply(first, second, third);
        }
    }
}
