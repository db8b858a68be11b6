package io.idlewind.engine.tries;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.definition.TaskDefinition;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackoffTest {
    @ParameterizedTest
    @ValueSource(ints = {33, 65, 1500})
    void aLateRetryWaitsForTheCap(int attempt) {
        var retry = new TaskDefinition.Retry(2000, Duration.ofSeconds(20), 2, Duration.ofMinutes(10));
        assertThat(Backoff.beforeRetry(retry, attempt, Long.MIN_VALUE + attempt))
                .hasSeconds(600);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 33, 65, 1500})
    void noDelayStaysFinite(int attempt) {
        var retry = new TaskDefinition.Retry(2000, Duration.ZERO, 2, null);
        assertThat(Backoff.beforeRetry(retry, attempt, -7)).hasSeconds(1);
    }

    @Test
    void eachDelayLiesBetweenAPowerOfTwoAndTheNext() {
        var retry = new TaskDefinition.Retry(9, Duration.ofSeconds(30), 2, null);
        assertThat(Backoff.beforeRetry(retry, 3, 0)).hasSeconds(120);
        assertThat(Backoff.beforeRetry(retry, 3, -1)).hasSeconds(239);
        assertThat(Backoff.beforeRetry(retry, 40, 0)).hasHours(24);
    }
}
