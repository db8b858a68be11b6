package io.idlewind.operators.job;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether, how often and how many times a job is checked.
 *
 * @param airflowDelay the seconds that Airflow leaves between checks, which give {@code attempts} its meaning there
 */
public record Polling(
        boolean waits, @Nullable Duration delay, @Nullable Integer attempts, int airflowDelay) {
    public static final String WAIT = "Whether to wait until it is done. No worker is held meanwhile.";
    public static final String DEFERRABLE = "As in Airflow, this waits whatever wait_for_completion says.";
    public static final String DELAY = "The time between checks. By default it grows from 1 to 30 seconds.";
    public static final String ATTEMPTS = "How many checks to make before giving up. By default there is no limit.";

    public static final Polling NONE = new Polling(false, null, null, 0);

    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final long LONGEST_SECONDS = 30;

    /** The time until the next check, after this many; empty if they are used up. */
    Optional<Duration> after(int checks) {
        if (attempts != null && checks >= attempts) {
            return Optional.empty();
        }
        if (delay != null) {
            return Optional.of(Collections.max(List.of(delay, SHORTEST)));
        }
        return Optional.of(Duration.ofSeconds(
                attempts != null ? airflowDelay : Math.min(LONGEST_SECONDS, 1L << Math.min(checks - 1, 5))));
    }
}
