package io.idlewind.api;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one step of a task ended. Waiting is an outcome too, so that it holds no worker. */
public sealed interface Outcome<T> {
    /** The task is done. A null value pushes no XCom. */
    record Success<T>(@Nullable T value) implements Outcome<T> {}

    /** The task did not apply. It is not retried. */
    record Skipped<T>(String reason) implements Outcome<T> {}

    /** The try failed for a reason that needs no stack trace. */
    record Failed<T>(String reason, boolean retryable) implements Outcome<T> {}

    /** The task wants another check. With no delay, a sensor's {@code poke_interval} applies. */
    record Waiting<T>(@Nullable Duration delay) implements Outcome<T> {}

    /** The task is done and names the tasks or groups to follow. As in Airflow, the value is kept only if none is skipped. */
    record Follow<T>(List<String> ids, @Nullable T value) implements Outcome<T> {}

    static <T> Outcome<T> success(@Nullable T value) {
        return new Success<>(value);
    }

    static <T> Outcome<T> done() {
        return new Success<>(null);
    }

    static <T> Outcome<T> skipped(String reason) {
        return new Skipped<>(reason);
    }

    static <T> Outcome<T> failed(String reason) {
        return new Failed<>(reason, true);
    }

    /** Fails the task whatever retries it has left. */
    static <T> Outcome<T> failedForGood(String reason) {
        return new Failed<>(reason, false);
    }

    static <T> Outcome<T> notYet() {
        return new Waiting<>(null);
    }

    static <T> Outcome<T> checkAgainIn(Duration delay) {
        return new Waiting<>(delay);
    }

    static <T> Outcome<T> follow(List<String> ids, @Nullable T value) {
        return new Follow<>(List.copyOf(ids), value);
    }

    static <T> Outcome<T> stopHere() {
        return new Follow<>(List.of(), null);
    }
}
