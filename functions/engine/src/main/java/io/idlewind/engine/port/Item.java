package io.idlewind.engine.port;

import io.idlewind.engine.common.Key;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One stored record, which is opaque to the store.
 *
 * @param version unique to the write that stored it, so that a retried write can recognise its own success
 * @param format the release-independent number of the body's layout
 * @param checkAt when the tick should look at the item, to the millisecond; null keeps it out of the due index
 */
public record Item(
        Key key,
        long version,
        int format,
        String body,
        @Nullable Instant checkAt) {}
