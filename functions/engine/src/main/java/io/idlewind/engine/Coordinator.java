package io.idlewind.engine;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.dag.Assets;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.flow.Driver;
import io.idlewind.engine.limit.Limiter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.retention.Retention;
import io.idlewind.engine.storage.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Handles the tick and the messages that run no user code. Any number may work at once. */
public final class Coordinator {
    private static final List<String> WAITS_FOR_RUNS = List.of(DagRecord.PARTITION, Assets.PARTITION);

    private final Engine engine;
    private final Ports ports;
    private final Driver driver;

    Coordinator(Engine engine, Driver driver) {
        this.engine = engine;
        this.driver = driver;
        ports = engine.ports();
    }

    /**
     * Has every record that is due before the next tick checked, on the second. It reads the due index and nothing else.
     *
     * @param period the time until the next tick, which is at most {@link Table#TICK}
     */
    public void tick(Duration period) {
        send(due(period));
    }

    /** The messages of a {@link #tick}, for a process that takes on only some of the work. */
    public List<Envelope> due(Duration period) {
        return ports.store().due(ports.time().now().plus(period)).stream()
                .map(due -> Envelope.at(due.checkAt(), new Message.Check(due.key(), false)))
                .toList();
    }

    /** Messages that check at once all that may have been awaiting one. For a process that starts with an empty queue. */
    public List<Envelope> unsettled() {
        // A schedule or an asset that is waiting for a run to end is never due later than the next tick.
        Instant nextTick = ports.time().now().plus(Table.TICK).plusMillis(1);
        return ports.store().due(Store.END_OF_TIME).stream()
                .filter(due -> due.key().partition().startsWith(RunKey.KIND)
                        || due.key().partition().startsWith(Backfill.KIND)
                        || (WAITS_FOR_RUNS.contains(due.key().partition())
                                && !due.checkAt().isAfter(nextTick))
                        || due.key().partition().equals(Limiter.PARTITION))
                .map(due -> Envelope.of(new Message.Check(due.key(), true)))
                .toList();
    }

    /** Handles a batch, with one write for each run, and returns the envelopes that should be delivered again. */
    public List<Envelope> handle(List<Envelope> batch) {
        Instant now = ports.time().now();
        List<Envelope> early = new ArrayList<>();
        Map<Object, List<Envelope>> bySubject = new LinkedHashMap<>();
        for (Envelope envelope : batch) {
            Object subject = envelope.message() instanceof Message.ToRun toRun ? toRun.run() : envelope.message();
            (envelope.isEarlyAt(now) ? early : bySubject.computeIfAbsent(subject, _ -> new ArrayList<>()))
                    .add(envelope);
        }
        List<Envelope> failed = new ArrayList<>();
        attempt("messages that came early", early, () -> send(early), failed);
        bySubject.forEach(
                (subject, envelopes) -> attempt(subject, envelopes, () -> handle(subject, envelopes), failed));
        return failed;
    }

    private void handle(Object subject, List<Envelope> envelopes) {
        if (subject instanceof RunKey run) {
            driver.deliver(
                    run,
                    envelopes.stream()
                            .map(envelope -> (Message.ToRun) envelope.message())
                            .toList());
        } else if (subject instanceof Message.Check check) {
            check(check.key(), check.forced());
        } else {
            throw new IllegalArgumentException("this is a worker's message");
        }
    }

    private void check(Key key, boolean forced) {
        String partition = key.partition();
        if (partition.startsWith(RunKey.KIND)) {
            engine.supervisor().sweep(RunKey.at(key), forced);
        } else if (partition.startsWith(Backfill.KIND)) {
            engine.backfills().check(key);
        } else {
            switch (partition) {
                case DagRecord.PARTITION -> engine.scheduler().check(key);
                case Limiter.PARTITION -> engine.limiter().audit(key, forced);
                case Retention.PARTITION -> engine.retention().check(forced);
                case Assets.PARTITION -> engine.assets().check(key);
                default -> throw new IllegalArgumentException("no record of this kind is checked by the coordinator");
            }
        }
    }

    /** One subject's trouble must not hold up the rest of its batch. */
    private void attempt(Object subject, List<Envelope> envelopes, Runnable work, List<Envelope> failed) {
        try {
            work.run();
        } catch (RuntimeException e) {
            ports.host().warn("could not handle " + subject, e);
            failed.addAll(envelopes);
        }
    }

    private void send(List<Envelope> envelopes) {
        if (!envelopes.isEmpty()) {
            ports.queue().send(envelopes);
        }
    }
}
