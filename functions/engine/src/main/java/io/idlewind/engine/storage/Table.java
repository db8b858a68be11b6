package io.idlewind.engine.storage;

import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.common.NewerFormat;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The records of one type in the store. */
public final class Table<T> {
    /** The tick looks this far ahead. A record that falls due sooner needs a message of its own to be checked on time. */
    public static final Duration TICK = Duration.ofMinutes(1);

    private static final int REMEMBERED = 1 << 10;
    private static final int LONGEST_REMEMBERED_BODY = 4096;

    private final Ports ports;
    // Records are immutable and versions unique, so what was just written or read need not be parsed again.
    private final AtomicReferenceArray<@Nullable Stored<T>> recent = new AtomicReferenceArray<>(REMEMBERED);
    private final Class<T> type;
    private final Function<T, Optional<Instant>> checkAt;

    /** For records that are never due. */
    public Table(Ports ports, Class<T> type) {
        this(ports, type, _ -> Optional.empty());
    }

    public Table(Ports ports, Class<T> type, Function<T, Optional<Instant>> checkAt) {
        this.ports = ports;
        this.type = type;
        this.checkAt = checkAt;
    }

    public Optional<Stored<T>> get(Key key) {
        return ports.store().get(key).map(this::decode);
    }

    public Optional<T> value(Key key) {
        return get(key).map(Stored::value);
    }

    public Map<Key, Stored<T>> getAll(List<Key> keys) {
        Map<Key, Stored<T>> found = new HashMap<>();
        if (!keys.isEmpty()) {
            ports.store().getAll(keys).forEach(item -> found.put(item.key(), decode(item)));
        }
        return found;
    }

    public List<Stored<T>> query(Store.Range range, int limit) {
        return ports.store().query(range, limit).stream().map(this::decode).toList();
    }

    public List<Stored<T>> all(String partition) {
        return query(Store.Range.all(partition), Integer.MAX_VALUE);
    }

    /** Stores the record if the stored version is the expected one; empty if it is not. */
    public Optional<Stored<T>> put(Key key, T value, long expectedVersion) {
        // Rounded up, so that a record that the index calls due is never found to be early.
        Instant due = checkAt.apply(value)
                .map(time -> time.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS))
                .orElse(null);
        Item item = new Item(key, ports.host().random() | 1, Json.FORMAT, Json.write(value), due);
        return ports.store().put(item, expectedVersion) ? Optional.of(remember(item, value)) : Optional.empty();
    }

    public Optional<Stored<T>> replace(Stored<T> old, T value) {
        return put(old.key(), value, old.version());
    }

    /** Stores the record unless the key is taken. */
    public Optional<Stored<T>> create(Key key, T value) {
        return put(key, value, Store.ABSENT);
    }

    /**
     * Applies a change, again and again if others write first.
     *
     * @param change gives the new record, or nothing to leave things as they are
     * @return what was written
     */
    public Optional<Stored<T>> update(Key key, Function<Optional<T>, Optional<T>> change) {
        for (Contention contention = new Contention(ports); ; contention.backOff(key)) {
            Optional<Stored<T>> old = get(key);
            Optional<T> current = old.map(Stored::value);
            Optional<T> changed = change.apply(current);
            if (changed.isEmpty() || changed.equals(current)) {
                return Optional.empty();
            }
            Optional<Stored<T>> written =
                    put(key, changed.get(), old.map(Stored::version).orElse(Store.ABSENT));
            if (written.isPresent()) {
                return written;
            }
        }
    }

    /** As {@link #update}, for a record that is left alone if it is missing. */
    public Optional<Stored<T>> modify(Key key, UnaryOperator<T> change) {
        return update(key, current -> current.map(change));
    }

    public boolean delete(Stored<T> record) {
        return ports.store().delete(record.key(), record.version());
    }

    /** Has a record that was just written checked on time, even if that is before the next tick. */
    public void remind(Stored<T> record) {
        Instant due = record.checkAt();
        if (due != null && due.isBefore(ports.time().now().plus(TICK))) {
            ports.queue().send(List.of(Envelope.at(due, new Message.Check(record.key(), false))));
        }
    }

    private Stored<T> decode(Item item) {
        NewerFormat.refuse("this store", item.format());
        Stored<T> known = recent.get(placeOf(item));
        return known != null && known.version() == item.version() && known.key().equals(item.key())
                ? known
                : remember(item, Json.read(item.body(), type));
    }

    private Stored<T> remember(Item item, T value) {
        Stored<T> stored = new Stored<>(item.key(), value, item.version(), item.checkAt());
        if (item.body().length() <= LONGEST_REMEMBERED_BODY) {
            recent.set(placeOf(item), stored);
        }
        return stored;
    }

    private static int placeOf(Item item) {
        return Math.floorMod(item.key().hashCode(), REMEMBERED);
    }
}
