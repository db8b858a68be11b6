package io.idlewind.engine.work;

import static java.util.Objects.requireNonNull;

import io.idlewind.engine.flow.Aftermath;
import io.idlewind.engine.flow.Driver;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Cell;
import io.idlewind.engine.run.Census;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.tries.Try;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Handles the messages that run users' code: the steps of tasks, and notices. */
public final class Worker {
    /** The longest step where a worker's time is limited. */
    public static final Duration LONGEST_STEP = Duration.ofMinutes(14);

    /** Kept back from a worker's deadline, to stop a step and record its end. */
    private static final Duration WIND_UP = Duration.ofSeconds(30);

    /** With more of a run's tasks out than this, their results are better applied in batches by the coordinator. */
    private static final int CROWD = 8;

    private final Toolkit kit;
    private final Ports ports;
    private final Aftermath aftermath;
    private final Courier courier;

    public Worker(Toolkit kit) {
        this.kit = kit;
        ports = kit.ports();
        aftermath = new Aftermath(ports, kit.notices());
        courier = new Courier(kit);
    }

    /**
     * Handles one message, and then the tasks that follow from it for as long as a whole step still fits. A task's
     * failure is recorded, not thrown: an exception means that the message should be delivered again.
     *
     * @param deadline when this worker will be cut off; null for never
     */
    public void handle(Envelope envelope, @Nullable Instant deadline) {
        if (envelope.isEarlyAt(ports.time().now())) {
            ports.queue().send(List.of(envelope));
        } else if (envelope.message() instanceof Message.Check check) {
            courier.deliver(check.key());
        } else if (envelope.message() instanceof Message.Execute first) {
            Optional<Job> job = kit.runs().get(first.key().run()).map(run -> new Job(run, first));
            while (job.isPresent()) {
                job = execute(job.get().run(), job.get().step(), deadline);
            }
        }
    }

    private record Job(Run run, Message.Execute step) {}

    private Optional<Job> execute(Run run, Message.Execute step, @Nullable Instant deadline) {
        TryKey key = step.key();
        Optional<Cell> named = run.board().cellOf(key).filter(cell -> mayRun(run, key, cell));
        if (named.isEmpty()) {
            return Optional.empty();
        }
        Cell cell = named.get();
        Optional<Tenure> tenure = Tenure.claim(kit, step, cell.retry());
        if (tenure.isEmpty()) {
            // The worker that ended it may have died before it told the run.
            kit.tries()
                    .get(key)
                    .filter(attempt -> attempt.status().hasEnded())
                    .ifPresent(ended -> reportByQueue(run, key, cell, ended));
            return Optional.empty();
        }
        if (step.step() == 0) {
            kit.notices()
                    .postForStart(run, key, run.graph().node(key.task().id()).task());
        }
        return new Step(kit, run, key, tenure.get())
                .run(timeLeft(deadline), abandoned -> reportByQueue(run, key, cell, abandoned))
                .flatMap(ended -> aftermath.of(run, key, cell, ended))
                .flatMap(report -> takeShortCut(run, report, deadline));
    }

    /** Applies a result here instead of on the coordinator, and keeps one successor, so that a chain needs no queue. */
    private Optional<Job> takeShortCut(Run atStart, Message.Report report, @Nullable Instant deadline) {
        Census census = atStart.board().census();
        boolean crowded = census.of(Phase.QUEUED) > CROWD;
        // Nothing else writes a run with one active task until its sweep is due, so it need not be read again.
        boolean untouched = census.active() == 1
                && ports.time().now().isBefore(requireNonNull(atStart.record().checkAt()));
        Optional<Driver.Advanced> advanced = crowded
                        && !leadsToChain(
                                atStart.graph().node(report.key().task().id()))
                ? Optional.empty()
                : (untouched ? Optional.of(atStart) : kit.runs().get(atStart.key()))
                        .flatMap(run -> kit.driver().tryOnce(run, draft -> draft.apply(report)));
        if (advanced.isEmpty()) {
            ports.queue().send(List.of(Envelope.of(report)));
            return Optional.empty();
        }
        List<Message.Execute> steps = advanced.get().steps();
        boolean keepOne = !steps.isEmpty()
                && (deadline == null || LONGEST_STEP.equals(timeLeft(deadline)))
                && !ports.host().isStopping();
        kit.driver().send(keepOne ? steps.subList(1, steps.size()) : steps);
        return keepOne ? Optional.of(new Job(advanced.get().run(), steps.getFirst())) : Optional.empty();
    }

    private void reportByQueue(Run run, TryKey key, Cell cell, Try attempt) {
        aftermath.of(run, key, cell, attempt).ifPresent(report -> ports.queue().send(List.of(Envelope.of(report))));
    }

    private static boolean mayRun(Run run, TryKey key, Cell cell) {
        Node node = run.graph().node(key.task().id());
        RunRecord.Stop stop = run.record().life().stop();
        boolean admitted = cell.phase() == Phase.QUEUED || (cell.phase() == Phase.SLEEPING && !node.isLimited());
        return admitted && (stop == null || stop.spares(node));
    }

    private static boolean leadsToChain(Node node) {
        return !node.isMapped()
                && node.downstream().size() == 1
                && node.downstream().getFirst().upstream().size() == 1;
    }

    private @Nullable Duration timeLeft(@Nullable Instant deadline) {
        if (deadline == null) {
            return null;
        }
        Duration left = Duration.between(ports.time().now(), deadline.minus(WIND_UP));
        return left.compareTo(LONGEST_STEP) < 0 ? left : LONGEST_STEP;
    }
}
