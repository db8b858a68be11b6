package io.idlewind.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-15                     | 2024-03-14T23:00:00Z
            2024/3/5 6:30                  | 2024-03-05T05:30:00Z
            20240315T063000Z               | 2024-03-15T06:30:00Z
            2024-03-15 06:30:00 utc        | 2024-03-15T06:30:00Z
            2024-03-15T06:30:00,5+0900     | 2024-03-14T21:30:00.500Z
            2024-03-15 06:30:00 -5         | 2024-03-15T11:30:00Z
            2024-03-15 06:30:00 +5:30      | 2024-03-15T01:00:00Z
            2024-03-15T06:30:00.123456789Z | 2024-03-15T06:30:00.123456Z
            2024-03-31 02:30               | 2024-03-31T01:30:00Z
            2024-10-27 02:30               | 2024-10-27T01:30:00Z
            """)
    void readsTheUsualSpellings(String text, Instant time) {
        assertThat(Times.parse(text, BERLIN)).isEqualTo(time);
    }

    @Property(seed = "1")
    void readsWhatItPrints(
            @ForAll @LongRange(min = -62_135_596_800_000_000L, max = 253_402_300_799_999_999L) long micros) {
        Instant time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);

        assertThat(Times.parse(Times.format(time), BERLIN)).isEqualTo(time);
    }

    @Test
    void readsAYearThatComesLastUnlessDayAndMonthCouldBeSwapped() {
        for (String day : new String[] {"15 Mar 2024", "March 15, 2024", "15/03/2024", "3/15/2024", "15.03.2024"}) {
            assertThat(Times.parse(day + " 06:30", BERLIN)).as(day).isEqualTo("2024-03-15T05:30:00Z");
        }
        assertThat(Times.parse("2 Jan 2024", BERLIN)).isEqualTo("2024-01-01T23:00:00Z");
        assertThat(Times.parse("01/01/2024", BERLIN)).isEqualTo("2023-12-31T23:00:00Z");
        for (String text : new String[] {"01/02/2024", "1.2.2024", "13/13/2024", "30 Feb 2024", "Mar Apr 2024"}) {
            assertThatThrownBy(() -> Times.parse(text, BERLIN)).hasMessageStartingWith("'" + text + "' is not a date");
        }
    }

    @Provide
    Arbitrary<String> dateLikeText() {
        return Arbitraries.of("2024", "02", "30", "9", "61", "-", "+", "/", ".", ":", "T", " ", "Z", "٣", "\n")
                .list()
                .ofMaxSize(8)
                .flatMap(parts ->
                        Arbitraries.of("", "2024-02-", "2024-02-28T").map(start -> start + String.join("", parts)));
    }

    @Property(tries = 4000, seed = "2")
    void anyTextIsReadOrRefusedByName(@ForAll("dateLikeText") String text) {
        Instant time;
        try {
            time = Times.parse(text, BERLIN);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("'" + text + "' is not a date");
            return;
        }
        assertThat(Times.parse(Times.format(time), BERLIN)).isEqualTo(time);
    }
}
