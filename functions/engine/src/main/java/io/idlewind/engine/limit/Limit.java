package io.idlewind.engine.limit;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.engine.message.RunKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pool or a cap that runs share, and the runs that hold its slots.
 *
 * @param checkAt set while there are holders, so that slots which a crash left behind are found
 */
public record Limit(
        int capacity,
        @Nullable String description,
        List<Holder> holders,
        @Nullable Instant checkAt) {
    /** The most runs that hold one limit at once, whatever its capacity, so that the record fits in an item. */
    public static final int MAX_HOLDERS = 600;

    static final Limit UNSET = new Limit(0, null, List.of(), null);

    /** Slots reserved for the write that takes a run beyond {@code revision}. */
    public record Holder(RunKey run, int slots, long revision) {}

    public int used() {
        return holders.stream().mapToInt(Holder::slots).sum();
    }

    public Optional<Holder> holder(RunKey run) {
        return holders.stream().filter(holder -> holder.run().equals(run)).findFirst();
    }

    /** The slots that are the given run's or nobody's. */
    int openTo(RunKey run) {
        Optional<Holder> own = holder(run);
        return own.isEmpty() && holders.size() >= MAX_HOLDERS
                ? 0
                : capacity - used() + own.map(Holder::slots).orElse(0);
    }

    Limit with(Holder holder, Instant nextCheck) {
        List<Holder> next = new ArrayList<>(holders);
        next.removeIf(other -> other.run().equals(holder.run()));
        if (holder.slots() > 0) {
            next.add(holder);
        }
        return new Limit(capacity, description, next, next.isEmpty() ? null : requireNonNullElse(checkAt, nextCheck));
    }
}
