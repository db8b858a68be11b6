package io.idlewind.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for what another thread or process is to bring about. */
public final class Patience {
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private Patience() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        Instant giveUpAt = Instant.now().plus(LIMIT);
        while (!condition.call()) {
            assertThat(Instant.now())
                    .as("the time, while waiting until %s", what)
                    .isBefore(giveUpAt);
            Thread.sleep(30);
        }
    }
}
