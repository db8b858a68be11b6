package io.idlewind.engine.port;

import io.idlewind.engine.common.Key;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Versioned items with conditional writes. Every read but {@link #due} is strongly consistent. */
public interface Store {
    /** The version to expect when an item must not exist yet. No item has it. */
    long ABSENT = 0;

    /** The most that an item's body may hold, in UTF-8 bytes. */
    int MAX_BODY_BYTES = 390_000;

    /** Later than any item is due. */
    Instant END_OF_TIME = Instant.ofEpochSecond(253_402_300_799L);

    Optional<Item> get(Key key);

    /** The items that exist, in any order. There may be any number of keys, all distinct. */
    List<Item> getAll(List<Key> keys);

    /** The first {@code limit} items of a range; fewer only if there are no more. */
    List<Item> query(Range range, int limit);

    /**
     * Stores the item if the version stored now is the expected one. After an exception the write may or may not have
     * happened.
     *
     * @return whether this item was stored, by this call or by an earlier attempt at it
     */
    boolean put(Item item, long expectedVersion);

    /** Removes the item if it has the expected version, and returns whether it is now absent. */
    boolean delete(Key key, long expectedVersion);

    /** Every item whose {@code checkAt} is not after the given time. The answer may lag behind recent writes. */
    List<Due> due(Instant until);

    /**
     * Returns once all that was written or read before this call would survive a power cut. Until then a store may
     * lose its latest writes, but only from some point on, and never while it goes on serving.
     */
    void sync();

    /** An entry of the due index. */
    record Due(Key key, Instant checkAt) {}

    /** The items of a partition whose sort keys lie between two bounds, both included. A null bound is open. */
    record Range(
            String partition,
            @Nullable String from,
            @Nullable String to,
            boolean descending) {
        /** Sorts after anything that can follow a prefix. */
        public static final String LAST = Character.toString(Character.MAX_CODE_POINT);

        public static Range all(String partition) {
            return new Range(partition, null, null, false);
        }

        public static Range prefixed(String partition, String prefix) {
            return new Range(partition, prefix, prefix + LAST, false);
        }

        public Range reversed() {
            return new Range(partition, from, to, !descending);
        }
    }
}
