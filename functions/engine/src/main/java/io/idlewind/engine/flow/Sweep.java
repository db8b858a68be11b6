package io.idlewind.engine.flow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.RunState;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Cell;
import io.idlewind.engine.run.Draft;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.tries.Endings;
import io.idlewind.engine.tries.Tries;
import io.idlewind.engine.tries.Try;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One look at an unsettled run, which compares it with its tries and does whatever a lost message or a dead process left
 * undone. With every queue purged, sweeps alone finish a run.
 */
final class Sweep {
    /** How late a message may be before it is taken for lost. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    /** A backlog is no loss, so resending slows down, to once in this many sweeps. */
    private static final int SLOWEST = 8;

    private final Ports ports;
    private final Tries tries;
    private final Aftermath aftermath;
    private final Run run;
    private final boolean forced;
    private final Instant now;
    private final List<Message.ToRun> news = new ArrayList<>();
    private final List<Message.Execute> overdue = new ArrayList<>();
    private @Nullable Instant nextConcern;

    /** A {@code forced} sweep follows a restart: it trusts no message to be on its way. */
    Sweep(Ports ports, Tries tries, Aftermath aftermath, Run run, boolean forced) {
        this.ports = ports;
        this.tries = tries;
        this.aftermath = aftermath;
        this.run = run;
        this.forced = forced;
        now = ports.time().now();
    }

    void carryOut(Driver driver, boolean dagIsPaused) {
        List<TryKey> keys = run.triesOf(run.board().where(cell -> cell.isOpen() || cell.phase() == Phase.RETRYING));
        Map<TryKey, Stored<Try>> stored = tries.getAll(keys);
        keys.forEach(key -> inspect(key, run.board().cellOf(key).orElseThrow(), stored.get(key)));

        int stalls = overdue.isEmpty() && nextConcern != null
                ? 0
                : run.record().watch().stalls() + 1;
        if (forced || Integer.bitCount(stalls) == 1 || stalls % SLOWEST == 0) {
            driver.send(overdue);
        }
        Instant soonest = now.plus(Draft.SWEEP);
        Instant next = requireNonNullElse(nextConcern, now.plus(Draft.SWEEP.multipliedBy(Math.min(stalls, SLOWEST))));
        Consumer<Draft> change = draft -> {
            news.forEach(draft::apply);
            draft.followPause(dagIsPaused);
            draft.swept(run, stalls, next.isBefore(soonest) ? soonest : next);
        };
        driver.advance(run, change, Set.of(), true);
    }

    private void inspect(TryKey key, Cell cell, @Nullable Stored<Try> stored) {
        RunRecord.Stop stop = run.record().life().stop();
        if (stop != null
                && cell.isOpen()
                && !stop.spares(run.graph().node(key.task().id()))) {
            TryStatus ending = stop.ending() == RunState.SUCCESS ? TryStatus.SUCCESS : TryStatus.FAILED;
            conclude(key, cell, tries.close(key, ending, cell.retry() ? ending : TryStatus.SKIPPED, stop.reason()));
        } else if (stored == null) {
            resend(key, 0);
        } else if (stored.value().status() == TryStatus.RUNNING) {
            inspectRunning(key, cell, stored);
        } else if (cell.phase() == Phase.RETRYING) {
            await(stored.value(), new Message.Wake(key, 0));
        } else if (stored.value().status() == TryStatus.WAITING) {
            inspectWaiting(key, cell, stored.value());
        } else {
            conclude(key, cell, stored.value());
        }
    }

    private void inspectRunning(TryKey key, Cell cell, Stored<Try> stored) {
        Try.Lease lease = requireNonNull(stored.value().lease());
        if (lease.until().isBefore(now) || ports.host().hasEnded(lease.worker())) {
            Endings endings = new Endings(key, run.graph().node(key.task().id()).task(), now);
            tries.table()
                    .replace(stored, endings.lost(stored.value(), "the worker was lost while it ran this try"))
                    .ifPresent(closed -> conclude(key, cell, closed.value()));
        }
        concern(now);
    }

    private void inspectWaiting(TryKey key, Cell cell, Try waiting) {
        Node node = run.graph().node(key.task().id());
        boolean sensor = node.task().kind() == TaskDefinition.Kind.SENSOR;
        if (sensor && cell.phase() == Phase.QUEUED && cell.step() < waiting.step()) {
            conclude(key, cell, waiting);
        } else if (!sensor || !node.isLimited() || cell.phase() == Phase.QUEUED) {
            await(waiting, new Message.Execute(key, waiting.step()));
        } else if (cell.phase() == Phase.SLEEPING) {
            await(waiting, new Message.Wake(key, waiting.step()));
        }
    }

    /** A try is waiting for a delayed message. */
    private void await(Try attempt, Message expected) {
        Instant due = requireNonNull(attempt.wakeAt());
        concern(due.plus(GRACE));
        if (forced && due.isAfter(now)) {
            ports.queue().send(List.of(Envelope.at(due, expected)));
        } else if (expected instanceof Message.Wake wake && !due.isAfter(now)) {
            news.add(wake);
        } else if (expected instanceof Message.Execute step
                && (forced || !due.plus(GRACE).isAfter(now))) {
            overdue.add(step);
        }
    }

    private void resend(TryKey key, int step) {
        overdue.add(new Message.Execute(key, step));
        concern(now);
    }

    private void conclude(TryKey key, Cell cell, Try attempt) {
        aftermath.of(run, key, cell, attempt).ifPresent(news::add);
        concern(now);
    }

    private void concern(Instant time) {
        nextConcern = nextConcern == null || time.isBefore(nextConcern) ? time : nextConcern;
    }
}
