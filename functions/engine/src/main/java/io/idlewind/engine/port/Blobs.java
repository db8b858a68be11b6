package io.idlewind.engine.port;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * Large values that never change once written. A key is a few segments joined by slashes, each of ASCII letters,
 * digits, {@code -} and {@code _}, and under 200 characters in all.
 */
public interface Blobs {
    /** Stores the content whole and durably, or not at all. The content may be read more than once. */
    void put(String key, ByteSource content);

    /** The content, which the caller closes; empty if there is none. */
    Optional<InputStream> open(String key);

    /** All of a blob that is known to exist. */
    default byte[] read(String key) {
        try (InputStream in =
                open(key).orElseThrow(() -> new IllegalStateException("the stored object " + key + " is missing"))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean exists(String key);

    /** Removes every blob whose key starts with the folder, which ends with a slash. There may be none. */
    void deleteFolder(String folder);
}
