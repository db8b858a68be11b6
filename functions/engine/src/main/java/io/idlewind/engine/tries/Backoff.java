package io.idlewind.engine.tries;

import io.idlewind.engine.definition.TaskDefinition;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Airflow's growing delays. They are worked out in floating point, which cannot overflow into nonsense. */
public final class Backoff {
    private static final Duration LONGEST_RETRY_DELAY = Duration.ofHours(24);
    private static final Duration LONGEST_POKE_INTERVAL = Duration.ofDays(365);

    private Backoff() {}

    /**
     * The wait after a failed attempt, the first being 1.
     *
     * @param seed spreads the retries of tasks that failed together
     */
    public static Duration beforeRetry(TaskDefinition.Retry retry, int attempt, long seed) {
        if (retry.backoff() <= 1) {
            return retry.delay();
        }
        double least = Math.ceil(seconds(retry.delay()) * Math.pow(retry.backoff(), attempt - 1.0));
        return jittered(least, seed, shorter(LONGEST_RETRY_DELAY, retry.maxDelay()));
    }

    /** The wait after a check, the first being 1. */
    static Duration beforeCheck(TaskDefinition.Sensing sensing, int check, long seed) {
        if (!sensing.exponentialBackoff()) {
            return sensing.pokeInterval();
        }
        double least = Math.floor(seconds(sensing.pokeInterval()) * Math.pow(2, check - 2.0));
        return jittered(least, seed, shorter(LONGEST_POKE_INTERVAL, sensing.maxWait()));
    }

    private static Duration jittered(double leastSeconds, long seed, Duration cap) {
        // Zero times an infinite power is not a number, which converts to zero.
        long least = Math.max(1, (long) Math.min(leastSeconds, 1e12));
        return shorter(Duration.ofSeconds(least + Math.floorMod(seed, least)), cap);
    }

    private static Duration shorter(Duration one, @Nullable Duration other) {
        return other != null && other.compareTo(one) < 0 ? other : one;
    }

    private static double seconds(Duration duration) {
        return duration.toMillis() / 1000.0;
    }
}
