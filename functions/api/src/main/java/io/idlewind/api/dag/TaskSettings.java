package io.idlewind.api.dag;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a task. On a DAG or a group they are its {@code default_args}, which each task in it may override.
 *
 * @param <S> what is being set, so that calls chain
 */
public interface TaskSettings<S> {
    /**
     * Sets any key that a task takes in YAML, its operator's arguments included. The value may be or hold maps, lists,
     * records, times, durations, {@link Output}s and {@link Callback}s.
     */
    S arg(String key, @Nullable Object value);

    default S retries(int retries) {
        return arg("retries", retries);
    }

    default S retries(int retries, Duration delay) {
        arg("retry_delay", delay);
        return retries(retries);
    }

    /** Doubles the delay at each retry, up to a limit. */
    default S exponentialBackoff(Duration longest) {
        arg("retry_exponential_backoff", true);
        return arg("max_retry_delay", longest);
    }

    /** Fails a try that takes longer: {@code execution_timeout}. */
    default S timeout(Duration limit) {
        return arg("execution_timeout", limit);
    }

    /** Alerts if the task is unfinished this long after its run was due. */
    default S sla(Duration limit) {
        return arg("sla", limit);
    }

    default S pool(String name) {
        return arg("pool", name);
    }

    default S owner(String name) {
        return arg("owner", name);
    }

    default S dependsOnPast() {
        return arg("depends_on_past", true);
    }

    /** For a sensor: the time between checks, and how long to wait in all. */
    default S poke(Duration interval, Duration timeout) {
        arg("poke_interval", interval);
        return arg("timeout", timeout);
    }
}
