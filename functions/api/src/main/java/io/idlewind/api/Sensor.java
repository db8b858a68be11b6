package io.idlewind.api;

/**
 * An operator that checks a condition, and returns {@link Outcome#notYet()} until it holds. No worker is held between
 * checks, and a check whose worker is lost is repeated, so it must be harmless to repeat. The engine handles {@code
 * poke_interval}, {@code timeout}, {@code soft_fail} and the other arguments that all sensors share.
 */
@FunctionalInterface
public interface Sensor<T> extends Operator<T> {}
