package io.idlewind.engine.tries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.common.Limits;
import io.idlewind.engine.memory.MemoryBlobs;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LogWriterTest {
    private static final String SECRET = "pä ss/\"w0rd~";

    private final MemoryBlobs blobs = new MemoryBlobs();
    private final AtomicInteger keys = new AtomicInteger();

    @Property(seed = "1", tries = 200)
    void masksASecretHoweverItIsEncodedAndSplit(@ForAll long seed) throws IOException {
        LogWriter log = writer(null);
        log.mask(SECRET);
        byte[] bytes = ("읽는 중 😀 " + SECRET
                        + " p%C3%A4+ss%2F%22w0rd~ p%C3%A4%20ss/%22w0rd~ \"p\\u00e4 ss/\\\"w0rd~\" pä s")
                .getBytes(UTF_8);
        Random random = new Random(seed);
        for (int done = 0; done < bytes.length; ) {
            int length = Math.min(bytes.length - done, 1 + random.nextInt(7));
            log.stream().write(bytes, done, length);
            log.store(false, random.nextInt(20));
            done += length;
        }
        assertThat(log.store(true, 10).readFrom(0, blobs)).isEqualTo("읽는 중 😀 *** *** *** \"***\" pä s");
    }

    @Test
    void overlappingSecretsLeaveNothingShowing() {
        LogWriter log = writer(null);
        log.mask("abcdef");
        log.mask("defghi");
        log.info("<abcdefghi>");
        assertThat(log.store(true, 100).tail()).isEqualTo("<***>\n");
    }

    @Test
    void aLaterStepAddsToTheLogAndAnyPartCanBeRead() {
        LogText text = null;
        for (String line : List.of("first", "second", "third")) {
            LogWriter log = writer(text);
            log.info(line);
            text = log.store(true, 8);
        }
        String whole = "first\nsecond\nthird\n";
        for (int position = 0; position <= whole.length(); position++) {
            assertThat(text.readFrom(position, blobs)).isEqualTo(whole.substring(position));
        }
    }

    @Test
    void aFloodKeepsItsHeadAndItsTail() {
        LogWriter log = writer(null);
        log.info("head");
        String line = "x".repeat(1023);
        for (int i = 0; i < 70 * 1024; i++) {
            log.info(line);
        }
        log.info("tail");
        String kept = log.store(true, 100).readFrom(0, blobs);

        assertThat(kept.length()).isBetween(Limits.LOG_BYTES, Limits.LOG_BYTES + 100);
        assertThat(kept.startsWith("head\n") && kept.endsWith("x\ntail\n")).isTrue();
        assertThat(kept.contains("[" + (6 * 1024 * 1024 + 10) + " characters are left out"))
                .isTrue();
    }

    private LogWriter writer(LogText earlier) {
        return new LogWriter(blobs, () -> "log-" + keys.incrementAndGet(), new Redactor(), earlier);
    }
}
