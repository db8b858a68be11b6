package io.idlewind.engine.tries;

import com.google.common.collect.Lists;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads tries, and closes them over their workers' heads. */
public final class Tries {
    private final Ports ports;
    private final Table<Try> table;

    public Tries(Ports ports) {
        this.ports = ports;
        table = new Table<>(ports, Try.class);
    }

    public Table<Try> table() {
        return table;
    }

    public Optional<Try> get(TryKey key) {
        return table.value(key.address());
    }

    /** Those that exist, in the order asked. */
    public Map<TryKey, Stored<Try>> getAll(List<TryKey> keys) {
        Map<Key, Stored<Try>> stored =
                table.getAll(keys.stream().map(TryKey::address).toList());
        Map<TryKey, Stored<Try>> found = new LinkedHashMap<>();
        for (TryKey key : keys) {
            Stored<Try> one = stored.get(key.address());
            if (one != null) {
                found.put(key, one);
            }
        }
        return found;
    }

    /** As {@link #getAll}, reading a batch at a time as the stream is consumed. */
    public Stream<Map.Entry<TryKey, Stored<Try>>> stream(List<TryKey> keys) {
        return Lists.partition(keys, 1000).stream().flatMap(batch -> getAll(batch).entrySet().stream());
    }

    /**
     * Ends a try unless it has ended. Its worker, if it has one, can write nothing more and stops at its next heartbeat.
     *
     * @param unclaimed the ending if no worker has claimed it
     * @return the try as it ended
     */
    public Try close(TryKey key, TryStatus ending, TryStatus unclaimed, String reason) {
        Instant now = ports.time().now();
        return table.update(
                        key.address(),
                        found -> found.isEmpty()
                                ? Optional.of(Try.tombstone(unclaimed, reason, now, jobLeftBy(key.previous())))
                                : found.filter(open -> !open.status().hasEnded())
                                        .map(open -> open.abandoningJob().ended(ending, reason, now, null)))
                .map(Stored::value)
                .orElseGet(() -> get(key).orElseThrow());
    }

    /** The external job that a failed try left running for its retry to follow. */
    public Try.@Nullable Job jobLeftBy(TryKey key) {
        return key.number() < 1
                ? null
                : get(key).map(Try::job).filter(job -> !job.abandoned()).orElse(null);
    }
}
