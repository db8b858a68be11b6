package io.idlewind.api;

/**
 * An operator that may return {@link Outcome#stopHere()} to skip every task below it. If it declares the argument
 * {@code ignore_downstream_trigger_rules} and that is false, only the tasks directly below it are skipped.
 */
@FunctionalInterface
public interface ShortCircuit<T> extends Operator<T> {}
