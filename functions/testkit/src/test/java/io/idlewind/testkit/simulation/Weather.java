package io.idlewind.testkit.simulation;

import java.util.Random;

/**
 * How often each fault strikes in one simulation. Each seed switches some off, so that rare paths are not drowned out.
 *
 * @param stall an activity pauses before an effect, so that others overtake it
 * @param freeze it pauses for longer than a lease, with no heartbeat
 * @param refusal a request is throttled, or lands and reports failure
 */
record Weather(
        double stall,
        double crash,
        double freeze,
        double refusal,
        double drop,
        double duplicate,
        double delay,
        double purge,
        int skewSeconds) {
    static final Weather FAIR = new Weather(0.02, 0, 0, 0, 0, 0, 0, 0, 0);

    static Weather random(Random random) {
        return new Weather(
                0.02 + rate(random, 0.25),
                rate(random, 0.02),
                rate(random, 0.005),
                rate(random, 0.03),
                rate(random, 0.3),
                rate(random, 0.3),
                rate(random, 0.2),
                rate(random, 0.3),
                random.nextBoolean() ? 0 : 1 + random.nextInt(10));
    }

    /** Whether a worker can be lost, which is the only thing that may cost a task a try. */
    boolean losesWorkers() {
        return crash + freeze + refusal > 0;
    }

    private static double rate(Random random, double most) {
        return random.nextBoolean() ? 0 : random.nextDouble() * most;
    }
}
