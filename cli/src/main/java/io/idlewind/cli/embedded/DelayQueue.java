package io.idlewind.cli.embedded;

import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Queue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;

/** Holds messages until their time, by the wall clock, and hands those that are due to one thread in batches. */
public final class DelayQueue implements Queue {
    private static final int BATCH = 10_000;

    private record Held(Instant due, long order, Envelope envelope) {}

    private final PriorityQueue<Held> held =
            new PriorityQueue<>(Comparator.comparing(Held::due).thenComparingLong(Held::order));
    private final Deque<Envelope> ready = new ArrayDeque<>();
    private long added;

    @Override
    public void send(List<Envelope> envelopes) {
        envelopes.forEach(this::add);
    }

    synchronized void add(Envelope envelope) {
        if (envelope.notBefore() == null) {
            ready.add(envelope);
        } else {
            held.add(new Held(envelope.notBefore(), added++, envelope));
        }
        notifyAll();
    }

    /** What is due, after waiting at most the given time for it. */
    public synchronized List<Envelope> take(Duration patience) throws InterruptedException {
        Instant giveUpAt = Instant.now().plus(patience);
        for (Instant now = Instant.now(); ; now = Instant.now()) {
            while (!held.isEmpty() && !held.element().due().isAfter(now)) {
                ready.add(held.remove().envelope());
            }
            Duration left = Duration.between(
                    now,
                    held.isEmpty() || held.element().due().isAfter(giveUpAt)
                            ? giveUpAt
                            : held.element().due());
            // More than the patience is left only if the clock was set back.
            if (!ready.isEmpty() || left.isNegative() || left.compareTo(patience) > 0) {
                break;
            }
            wait(left.toMillis() + 1);
        }
        List<Envelope> batch = new ArrayList<>();
        while (batch.size() < BATCH && !ready.isEmpty()) {
            batch.add(ready.remove());
        }
        return batch;
    }
}
