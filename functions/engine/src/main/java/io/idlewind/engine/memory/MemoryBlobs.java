package io.idlewind.engine.memory;

import com.google.common.io.ByteSource;
import io.idlewind.engine.port.Blobs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Blobs that last as long as the process. */
public final class MemoryBlobs implements Blobs {
    private final Map<String, byte[]> blobs = new ConcurrentHashMap<>();

    @Override
    public void put(String key, ByteSource content) {
        try {
            blobs.put(key, content.read());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Optional<InputStream> open(String key) {
        return Optional.ofNullable(blobs.get(key)).map(ByteArrayInputStream::new);
    }

    @Override
    public boolean exists(String key) {
        return blobs.containsKey(key);
    }

    @Override
    public void deleteFolder(String folder) {
        blobs.keySet().removeIf(key -> key.startsWith(folder));
    }

    public SortedSet<String> keys() {
        return new TreeSet<>(blobs.keySet());
    }
}
