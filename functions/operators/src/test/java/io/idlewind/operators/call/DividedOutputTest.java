package io.idlewind.operators.call;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class DividedOutputTest {
    @Property(seed = "7")
    void aTaskGetsAllBeforeItsDividerHoweverTheBytesArrive(
            @ForAll @Chars({'\0', 'a', 'b'}) @StringLength(max = 30) String printed,
            @ForAll @IntRange(min = 1, max = 9) int chunk)
            throws IOException {
        AtomicInteger dividers = new AtomicInteger();
        ByteArrayOutputStream share = new ByteArrayOutputStream();
        DividedOutput output = new DividedOutput("abz", dividers::incrementAndGet);
        output.sendTo(share);

        byte[] bytes = (printed + "\0abz" + "nobody's").getBytes(US_ASCII);
        for (int at = 0; at < bytes.length; at += chunk) {
            output.write(bytes, at, Math.min(chunk, bytes.length - at));
        }

        assertThat(share.toString(US_ASCII)).isEqualTo(printed);
        assertThat(dividers).hasValue(1);
    }
}
