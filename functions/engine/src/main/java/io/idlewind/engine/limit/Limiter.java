package io.idlewind.engine.limit;

import static java.util.Objects.requireNonNull;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Dispatch;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps pools and caps from being exceeded, with no transaction. A run reserves slots before the write that uses
 * them, and gives them back after the write that frees them, so a crash between the two can only hold too many, until
 * the limit is next checked.
 */
public final class Limiter {
    public static final String PARTITION = "limit";

    private static final int FRONT_OF_QUEUE = 10;
    private static final Duration AUDIT = Duration.ofMinutes(3);

    private final Ports ports;
    private final Table<Limit> limits;
    private final Table<Waiter> waiters;

    public Limiter(Ports ports) {
        this.ports = ports;
        limits = new Table<>(ports, Limit.class, limit -> Optional.ofNullable(limit.checkAt()));
        waiters = new Table<>(ports, Waiter.class);
    }

    public Optional<Limit> get(String name) {
        return limits.value(key(name));
    }

    /** The pools, by name. */
    public Map<String, Limit> pools() {
        Map<String, Limit> pools = new TreeMap<>();
        limits.query(Store.Range.prefixed(PARTITION, Claim.POOLS), Integer.MAX_VALUE)
                .forEach(pool -> pools.put(pool.key().sort().substring(Claim.POOLS.length()), pool.value()));
        return pools;
    }

    /** Sets a limit's size. Lowering it stops nothing that is running. */
    public void resize(String name, int capacity, @Nullable String description) {
        limits.update(key(name), old -> {
                    Limit limit = old.orElse(Limit.UNSET);
                    return Optional.of(new Limit(capacity, description, limit.holders(), limit.checkAt()));
                })
                .ifPresent(resized -> callWaiters(name, resized.value(), front(name)));
    }

    /** Removes a limit that no run holds, and returns whether it is gone. */
    public boolean remove(String name) {
        return limits.get(key(name))
                .map(limit -> limit.value().holders().isEmpty() && limits.delete(limit))
                .orElse(true);
    }

    /** The room for one attempt at a run's next write. */
    public Booking booking(Run run) {
        return new Booking(run);
    }

    /**
     * Brings a limit into line with a run as it has been stored: gives back what it no longer uses, and puts it in the
     * queue or takes it out.
     *
     * @param insist calls the waiters that there is room for even if nothing changed, in case an earlier call was lost
     */
    public void reconcile(String name, Run run, Dispatch.@Nullable Want want, boolean insist) {
        int used = run.usage().getOrDefault(name, 0);
        reconcile(name, new Limit.Holder(run.key(), used, run.record().revision()), want, insist);
    }

    /** Takes a run that no longer exists out of a limit and its queue. */
    public void forget(String name, RunKey run) {
        reconcile(name, new Limit.Holder(run, 0, Long.MAX_VALUE), null, false);
    }

    private void reconcile(String name, Limit.Holder actual, Dispatch.@Nullable Want want, boolean insist) {
        RunKey run = actual.run();
        // The waiter is written before the limit is read, and a holder does the reverse, so one sees the other.
        Key place = want == null ? null : new Key(Waiter.queueOf(name), Waiter.place(want.rank(), run));
        boolean changed = place != null
                && waiters.update(place, _ -> Optional.of(new Waiter(run, requireNonNull(want))))
                        .isPresent();
        Optional<Stored<Limit>> lowered = limits.modify(
                key(name),
                limit -> limit.holder(run)
                        .filter(held -> held.revision() < actual.revision() && held.slots() > actual.slots())
                        .map(held -> limit.with(new Limit.Holder(run, actual.slots(), held.revision()), nextAudit()))
                        .orElse(limit));
        List<Stored<Waiter>> front = front(name);
        List<Stored<Waiter>> outdated = front.stream()
                .filter(waiter ->
                        waiter.value().run().equals(run) && !waiter.key().equals(place))
                .toList();
        if (!outdated.isEmpty()) {
            outdated.forEach(waiters::delete);
            front = front(name);
        }
        if (!front.isEmpty() && (insist || changed || lowered.isPresent() || !outdated.isEmpty())) {
            callWaiters(name, get(name).orElse(Limit.UNSET), front);
        }
    }

    /** Whether a write reserved slots at this revision, and so may yet be made or may have been abandoned. */
    public boolean isReservedAt(String name, Run run) {
        return get(name)
                .flatMap(limit -> limit.holder(run.key()))
                .filter(held -> held.revision() >= run.record().revision())
                .isPresent();
    }

    /** Asks every holder of a limit that is due to account for its slots. */
    public void audit(Key key, boolean forced) {
        limits.get(key)
                .filter(stored -> stored.checkAt() != null
                        && (forced || stored.isDueAt(ports.time().now())))
                .ifPresent(stored -> {
                    Limit limit = stored.value();
                    limits.replace(
                            stored, new Limit(limit.capacity(), limit.description(), limit.holders(), nextAudit()));
                    call(
                            key.sort(),
                            limit.holders().stream().map(Limit.Holder::run).toList());
                });
    }

    private void callWaiters(String name, Limit limit, List<Stored<Waiter>> front) {
        List<RunKey> served = new ArrayList<>();
        int free = limit.capacity() - limit.used();
        for (Waiter waiter : servable(limit, front).map(Stored::value).toList()) {
            if (free >= waiter.want().each() && limit.openTo(waiter.run()) > 0) {
                served.add(waiter.run());
            }
            free -= waiter.want().total();
        }
        call(name, served);
    }

    private void call(String name, List<RunKey> runs) {
        if (!runs.isEmpty()) {
            ports.queue()
                    .send(runs.stream()
                            .map(run -> Envelope.of(new Message.Advance(run, name)))
                            .toList());
        }
    }

    /** A task that needs more than the whole pool must not hold up the others. */
    private static Stream<Stored<Waiter>> servable(Limit limit, List<Stored<Waiter>> front) {
        return front.stream().filter(waiter -> waiter.value().want().each() <= limit.capacity());
    }

    private List<Stored<Waiter>> front(String name) {
        return waiters.query(Store.Range.all(Waiter.queueOf(name)), FRONT_OF_QUEUE);
    }

    private Instant nextAudit() {
        return ports.time().now().plus(AUDIT);
    }

    private static Key key(String name) {
        return new Key(PARTITION, name);
    }

    /** Answers one draft's questions from one reading of each limit, and reserves against that same reading. */
    public final class Booking implements Dispatch.Room {
        private record Reading(Optional<Stored<Limit>> limit, List<Stored<Waiter>> front) {}

        private final Run run;
        private final Map<String, Reading> readings = new TreeMap<>();

        private Booking(Run run) {
            this.run = run;
        }

        public Set<String> consulted() {
            return readings.keySet();
        }

        @Override
        public int allowance(String name, String rank) {
            Reading reading = readings.computeIfAbsent(name, _ -> new Reading(limits.get(key(name)), front(name)));
            Limit limit = reading.limit().map(Stored::value).orElse(Limit.UNSET);
            String place = Waiter.place(rank, run.key());
            List<Waiter> ahead = servable(limit, reading.front())
                    .filter(waiter -> waiter.key().sort().compareTo(place) < 0)
                    .map(Stored::value)
                    .filter(waiter -> !waiter.run().equals(run.key()))
                    .toList();
            return ahead.size() == FRONT_OF_QUEUE
                    ? 0
                    : limit.openTo(run.key())
                            - ahead.stream()
                                    .mapToInt(waiter -> waiter.want().total())
                                    .sum();
        }

        /** Returns false if the limit or the run has changed since it was read. */
        public boolean reserve(String name, int slots) {
            Stored<Limit> stored = requireNonNull(readings.get(name)).limit().orElseThrow();
            long revision = run.record().revision();
            Optional<Limit.Holder> held = stored.value().holder(run.key());
            if (held.filter(holder -> holder.revision() > revision).isPresent()) {
                return false;
            }
            // A rival draft of the same revision may still be the one that is written.
            int rival = held.filter(holder -> holder.revision() == revision)
                    .map(Limit.Holder::slots)
                    .orElse(0);
            Limit.Holder holder = new Limit.Holder(run.key(), Math.max(slots, rival), revision);
            return limits.replace(stored, stored.value().with(holder, nextAudit()))
                    .isPresent();
        }
    }
}
