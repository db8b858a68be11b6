package io.idlewind.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CellsTest {
    private static final int SIZE = 60;

    @Property(seed = "1", tries = 300)
    void behavesAsAnArray(@ForAll long seed) {
        Random random = new Random(seed);
        long[] array = new long[SIZE];
        Cells cells = new Cells();
        Cells base = new Cells();
        for (int i = 0; i < 40; i++) {
            int from = random.nextInt(SIZE);
            int to = Math.min(SIZE, from + random.nextInt(8));
            long value = random.nextInt(3) * (random.nextInt(9) == 0 ? 1L << 50 : 1);
            Arrays.fill(array, from, to, value);
            cells.fill(from, to, value);
            base = random.nextInt(10) == 0 ? cells.copy() : base;

            assertThat(LongStream.range(0, SIZE).map(cells::get).toArray()).isEqualTo(array);
            assertThat(Cells.decode(cells.xor(base).encode()).xor(base).sameAs(cells))
                    .isTrue();
        }
    }

    @Test
    void aLongChainTakesAFewBytes() {
        Cells cells = new Cells();
        for (int i = 0; i < 20_000; i++) {
            cells.fill(i, i + 1, 3);
            cells.fill(i, i + 1, 6);
        }
        assertThat(cells.encode()).hasSize(6);
    }
}
