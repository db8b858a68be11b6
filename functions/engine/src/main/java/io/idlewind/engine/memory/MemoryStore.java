package io.idlewind.engine.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ComparisonChain;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** A store that lasts as long as the process. */
public final class MemoryStore implements Store {
    private static final Comparator<String> BY_CODE_POINT =
            (one, other) -> Arrays.compareUnsigned(one.getBytes(UTF_8), other.getBytes(UTF_8));

    private final Map<String, NavigableMap<String, Item>> partitions = new HashMap<>();
    private final NavigableSet<Due> index = new TreeSet<>((one, other) -> ComparisonChain.start()
            .compare(one.checkAt(), other.checkAt())
            .compare(one.key().partition(), other.key().partition())
            .compare(one.key().sort(), other.key().sort())
            .result());

    @Override
    public synchronized Optional<Item> get(Key key) {
        return Optional.ofNullable(partitions.get(key.partition())).map(items -> items.get(key.sort()));
    }

    @Override
    public List<Item> getAll(List<Key> keys) {
        return keys.stream().flatMap(key -> get(key).stream()).toList();
    }

    @Override
    public synchronized List<Item> query(Range range, int limit) {
        NavigableMap<String, Item> items = partitions.get(range.partition());
        if (items == null
                || (range.from() != null
                        && range.to() != null
                        && BY_CODE_POINT.compare(range.from(), range.to()) > 0)) {
            return List.of();
        }
        items = range.from() == null ? items : items.tailMap(range.from(), true);
        items = range.to() == null ? items : items.headMap(range.to(), true);
        List<Item> found = new ArrayList<>();
        Iterator<Item> inOrder =
                (range.descending() ? items.descendingMap() : items).values().iterator();
        while (found.size() < limit && inOrder.hasNext()) {
            found.add(inOrder.next());
        }
        return Collections.unmodifiableList(found);
    }

    @Override
    public synchronized boolean put(Item item, long expectedVersion) {
        // The real stores refuse it too, and tests should find that out here.
        if (item.body().length() > MAX_BODY_BYTES / 3 && item.body().getBytes(UTF_8).length > MAX_BODY_BYTES) {
            throw new IllegalArgumentException("the item " + item.key() + " is too large");
        }
        Optional<Item> old = get(item.key());
        long version = old.map(Item::version).orElse(ABSENT);
        if (version != expectedVersion) {
            return version == item.version();
        }
        old.flatMap(MemoryStore::entry).ifPresent(index::remove);
        partitions
                .computeIfAbsent(item.key().partition(), _ -> new TreeMap<>(BY_CODE_POINT))
                .put(item.key().sort(), item);
        entry(item).ifPresent(index::add);
        return true;
    }

    @Override
    public synchronized boolean delete(Key key, long expectedVersion) {
        get(key).filter(item -> item.version() == expectedVersion).ifPresent(item -> {
            entry(item).ifPresent(index::remove);
            requireNonNull(partitions.get(key.partition())).remove(key.sort());
        });
        return get(key).isEmpty();
    }

    @Override
    public synchronized List<Due> due(Instant until) {
        return List.copyOf(index.headSet(justAfter(until), false));
    }

    @Override
    public void sync() {}

    /** The first time after the given one at which an item is due. */
    public synchronized Optional<Instant> nextDueAfter(Instant time) {
        return Optional.ofNullable(index.ceiling(justAfter(time))).map(Due::checkAt);
    }

    /** Every item, in no order. */
    public synchronized List<Item> items() {
        return partitions.values().stream()
                .flatMap(items -> items.values().stream())
                .toList();
    }

    private static Due justAfter(Instant time) {
        return new Due(new Key("", ""), time.plusNanos(1));
    }

    private static Optional<Due> entry(Item item) {
        return Optional.ofNullable(item.checkAt()).map(time -> new Due(item.key(), time));
    }
}
