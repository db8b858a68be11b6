package io.idlewind.engine.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class RunKeyTest {
    private static final long YEAR_1 = -62_135_596_800_000_000L;
    private static final long YEAR_9999 = 253_370_764_800_000_000L;

    @Property(seed = "1")
    void anAddressNamesItsRunAndSortsAsItsDate(
            @ForAll @LongRange(min = YEAR_1, max = YEAR_9999) long one,
            @ForAll @LongRange(min = YEAR_1, max = YEAR_9999) long other) {
        assertThat(RunKey.at(at(one).address())).isEqualTo(at(one));
        assertThat(Integer.signum(
                        at(one).address().sort().compareTo(at(other).address().sort())))
                .isEqualTo(Long.compare(one, other));
    }

    private static RunKey at(long micros) {
        return new RunKey("etl", Instant.EPOCH.plus(micros, ChronoUnit.MICROS), "run");
    }
}
