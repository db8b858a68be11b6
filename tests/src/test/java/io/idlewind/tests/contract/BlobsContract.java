package io.idlewind.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.ByteSource;
import io.idlewind.engine.port.Blobs;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link Blobs} must do. */
public abstract class BlobsContract {
    private final String key = "contract/" + UUID.randomUUID() + "/a_B-1";
    private Blobs blobs;

    /** Called before each test. It need not be empty. */
    protected abstract Blobs blobs();

    @BeforeEach
    void openBlobs() {
        blobs = blobs();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3_000_000})
    void givesBackExactlyWhatWasPut(int size) {
        byte[] content = new byte[size];
        new Random(size).nextBytes(content);

        blobs.put(key, ByteSource.wrap(content));

        assertThat(blobs.exists(key)).isTrue();
        assertThat(Arrays.mismatch(blobs.read(key), content)).isEqualTo(-1);
    }

    @Test
    void aMissingBlobIsNoFault() {
        blobs.deleteFolder(key + "/");

        assertThat(blobs.exists(key)).isFalse();
        assertThat(blobs.open(key)).isEmpty();
    }

    @Test
    void aRepeatedPutIsHarmless() {
        blobs.put(key, ByteSource.wrap(new byte[] {1, 2}));
        blobs.put(key, ByteSource.wrap(new byte[] {1, 2}));

        assertThat(blobs.read(key)).containsExactly(1, 2);
    }

    @Test
    void deletesOneFolderAlone() {
        blobs.put(key + "/a", ByteSource.wrap(new byte[] {1}));
        blobs.put(key + "/b/c", ByteSource.wrap(new byte[] {1}));
        blobs.put(key + "0/a", ByteSource.wrap(new byte[] {2}));

        blobs.deleteFolder(key + "/");

        assertThat(blobs.exists(key + "/a") || blobs.exists(key + "/b/c")).isFalse();
        assertThat(blobs.read(key + "0/a")).containsExactly(2);
    }

    @Test
    void storesNothingIfTheContentBreaksOff() {
        ByteSource unreadable = new ByteSource() {
            @Override
            public InputStream openStream() throws IOException {
                throw new IOException("the disk has gone");
            }
        };

        assertThatThrownBy(() -> blobs.put(key, ByteSource.concat(ByteSource.wrap(new byte[20_000]), unreadable)))
                .hasRootCauseMessage("the disk has gone");
        assertThat(blobs.exists(key)).isFalse();
    }
}
