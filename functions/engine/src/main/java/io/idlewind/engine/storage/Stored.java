package io.idlewind.engine.storage;

import io.idlewind.engine.common.Key;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A record as it was read or written, with the version that a conditional write expects. */
public record Stored<T>(
        Key key, T value, long version, @Nullable Instant checkAt) {
    public boolean isDueAt(Instant now) {
        return checkAt != null && !checkAt.isAfter(now);
    }
}
