package io.idlewind.testkit.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Replay a seed with {@code -Dsimulation.first=SEED -Dsimulation.seeds=1}. */
class SimulationTest {
    @Test
    void keepsEveryPromiseUnderFaults() {
        long first = Long.getLong("simulation.first", 0);
        for (long seed = first; seed < first + Long.getLong("simulation.seeds", 1000); seed++) {
            assertThat(new Simulation(seed).play()).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void replaysASeedExactly() {
        for (long seed = 0; seed < 20; seed++) {
            Simulation once = new Simulation(seed);
            Simulation again = new Simulation(seed);
            assertThat(again.play()).isEqualTo(once.play());
            assertThat(again.remains()).as("seed %d", seed).isNotEmpty().isEqualTo(once.remains());
        }
    }
}
