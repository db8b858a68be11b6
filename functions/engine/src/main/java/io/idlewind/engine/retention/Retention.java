package io.idlewind.engine.retention;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.dag.Catalog;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Table;
import io.idlewind.engine.tries.Tries;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Removes old runs, once a day, if it has been told how long to keep them. Until then all history is kept. */
public final class Retention {
    public static final String PARTITION = "retention";

    private static final Key KEY = new Key(PARTITION, "runs");
    private static final Duration SHORTEST = Duration.ofDays(1);
    private static final Duration BETWEEN_PASSES = Duration.ofDays(1);

    /** A pass that is cut short is taken up again after this long. */
    private static final Duration RESUME = Duration.ofMinutes(15);

    private static final int PAGE = 20;

    /**
     * The setting, and how far the pass has come.
     *
     * @param dagId the DAG that the pass has reached; null between passes
     * @param after the last of that DAG's runs that it has looked at
     */
    public record Policy(
            @Nullable Duration keep,
            @Nullable String dagId,
            @Nullable RunKey after,
            @Nullable Instant checkAt) {}

    private final Ports ports;
    private final Table<Policy> table;
    private final Catalog catalog;
    private final Runs runs;
    private final Supplier<Eraser> erasers;

    public Retention(Ports ports, Catalog catalog, Runs runs, Tries tries, Notices notices, Starter starter) {
        this.ports = ports;
        this.catalog = catalog;
        this.runs = runs;
        table = new Table<>(ports, Policy.class, policy -> Optional.ofNullable(policy.checkAt()));
        erasers = () -> new Eraser(ports, runs, tries, notices, starter);
    }

    /** How long a run is kept after it ends; empty for ever. */
    public Optional<Duration> get() {
        return table.value(KEY).map(Policy::keep);
    }

    /** Null keeps runs for ever. */
    public void set(@Nullable Duration keep) {
        if (keep != null && keep.compareTo(SHORTEST) < 0) {
            throw new BadInput("runs are kept for at least a day, so that a repeated trigger still finds its run");
        }
        Policy policy =
                new Policy(keep, null, null, keep == null ? null : ports.time().now());
        table.update(KEY, _ -> Optional.of(policy)).ifPresent(table::remind);
        ports.store().sync();
    }

    /** Does one page of the pass, and asks for the next. */
    public void check(boolean forced) {
        Instant now = ports.time().now();
        table.get(KEY)
                .filter(stored ->
                        stored.isDueAt(now) || (forced && stored.value().dagId() != null))
                .flatMap(stored -> table.replace(stored, step(stored.value(), now)))
                .filter(stored -> stored.value().dagId() != null)
                .ifPresent(_ -> ports.queue().send(List.of(Envelope.of(new Message.Check(KEY, true)))));
    }

    private Policy step(Policy policy, Instant now) {
        Duration keep = requireNonNull(policy.keep());
        String dagId = policy.dagId();
        if (dagId != null) {
            Instant cutoff = now.minus(keep);
            Eraser eraser = erasers.get();
            List<Run> page = policy.after() == null
                    ? runs.between(dagId, null, null, PAGE)
                    : runs.beyond(policy.after(), false, PAGE);
            List<Run> old = page.stream()
                    .filter(run -> run.key().logicalDate().isBefore(cutoff))
                    .toList();
            old.stream()
                    .filter(run -> endedBefore(run, cutoff) && !isNeeded(run))
                    .forEach(eraser::erase);
            if (eraser.isSpent()) {
                return new Policy(keep, dagId, policy.after(), now.plus(RESUME));
            }
            if (old.size() == PAGE) {
                return new Policy(keep, dagId, old.get(PAGE - 1).key(), now.plus(RESUME));
            }
        }
        Optional<String> next = catalog.idAfter(dagId);
        return new Policy(keep, next.orElse(null), null, now.plus(next.isPresent() ? RESUME : BETWEEN_PASSES));
    }

    private static boolean endedBefore(Run run, Instant cutoff) {
        Instant ended = run.record().life().endedAt();
        return ended != null && ended.isBefore(cutoff) && run.record().checkAt() == null;
    }

    /** A run is needed until a later one, which {@code depends_on_past} would look to instead, has ended. */
    private boolean isNeeded(Run run) {
        boolean manual = run.type() == RunType.MANUAL;
        if (!manual && isAheadOfSchedule(run)) {
            return true;
        }
        for (List<Run> page = runs.beyond(run.key(), false, 1);
                !page.isEmpty();
                page = runs.beyond(page.getLast().key(), false, PAGE)) {
            for (Run later : page) {
                if (!later.state().isFinal()) {
                    return true;
                }
                if (later.key().logicalDate().isAfter(run.key().logicalDate())
                        && (manual || later.type() != RunType.MANUAL)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** A schedule that is catching up would run a backfilled slot again if it found no run there. */
    private boolean isAheadOfSchedule(Run run) {
        Schedule schedule = catalog.graph(run.key().dagId()).dag().schedule();
        Slot last = catalog.get(run.key().dagId()).position().last();
        Instant date = run.key().logicalDate();
        return schedule.timing() != null
                && schedule.catchup()
                && (last == null
                        ? !date.isBefore(requireNonNullElse(schedule.start(), date))
                        : date.isAfter(last.logicalDate()));
    }
}
