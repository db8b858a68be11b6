package io.idlewind.api;

/** An operator that may return {@link Outcome#follow} to skip the tasks directly below it that it does not name. */
@FunctionalInterface
public interface Branch<T> extends Operator<T> {}
