package io.idlewind.cli.embedded;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.dag.Assets;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.limit.Limiter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The work that this process takes on. Messages about anything else are left to the other processes. */
final class Scope {
    private final Set<String> runs = ConcurrentHashMap.newKeySet();
    private final Set<String> dags = ConcurrentHashMap.newKeySet();
    private final List<Backfill.Order> backfills = new CopyOnWriteArrayList<>();
    private volatile boolean everything;

    void addEverything() {
        everything = true;
    }

    /** Returns whether it is new. */
    boolean add(String dagId, String runId) {
        if (everything) {
            return false;
        }
        dags.add(dagId);
        return runs.add(name(dagId, runId));
    }

    void add(Backfill.Order order) {
        backfills.add(order);
    }

    boolean covers(Envelope envelope) {
        Message message = envelope.message();
        if (everything) {
            return true;
        }
        if (message instanceof Message.Check check) {
            return covers(check.key());
        }
        return covers(message instanceof Message.Execute step ? step.key().run() : ((Message.ToRun) message).run());
    }

    boolean covers(RunKey run) {
        for (Backfill.Order order : backfills) {
            if (order.dagId().equals(run.dagId())
                    && !run.logicalDate().isBefore(order.from())
                    && !run.logicalDate().isAfter(order.to())) {
                add(run.dagId(), run.runId());
            }
        }
        return everything || runs.contains(name(run.dagId(), run.runId()));
    }

    private boolean covers(Key key) {
        String partition = key.partition();
        if (partition.startsWith(RunKey.KIND)) {
            return covers(RunKey.at(key));
        }
        if (partition.startsWith(Envelope.NOTICES)) {
            return runs.contains(partition.substring(Envelope.NOTICES.length()));
        }
        // An audit of a limit starts nothing, and frees slots that this process may be waiting for.
        return partition.equals(Limiter.PARTITION)
                || (partition.equals(Assets.PARTITION) && dags.contains(key.sort()))
                || backfills.stream().anyMatch(order -> partition.equals(Backfill.KIND + order.dagId()));
    }

    private static String name(String dagId, String runId) {
        return new RunKey(dagId, Instant.EPOCH, runId).toString();
    }
}
