package io.idlewind.cli.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.idlewind.engine.message.Envelope;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Threads that run tasks, started as they are needed. DAGs take turns, so that a large one starves no other. */
final class WorkerPool {
    private static final Duration IDLE = Duration.ofSeconds(30);

    private final int size;
    private final Predicate<Envelope> handler;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<String, Deque<Envelope>> byDag = new HashMap<>();
    private final Deque<String> turns = new ArrayDeque<>();
    private final Set<Thread> threads = new HashSet<>();

    /** The latest to fall idle is called first: its caches are warm, and those that a burst left over can end. */
    private final Deque<Condition> idle = new ArrayDeque<>();

    private int queued;
    private int busy;
    private boolean stopped;

    /** The handler returns false if its thread must never run another task. */
    WorkerPool(int size, Predicate<Envelope> handler) {
        this.size = size;
        this.handler = handler;
    }

    void add(Envelope envelope) {
        lock.lock();
        try {
            String dagId = envelope.dagId().orElse("");
            Deque<Envelope> line = byDag.computeIfAbsent(dagId, _ -> new ArrayDeque<>());
            if (line.isEmpty()) {
                turns.add(dagId);
            }
            line.add(envelope);
            queued++;
            callWorker();
        } finally {
            lock.unlock();
        }
    }

    boolean isBusy() {
        lock.lock();
        try {
            return busy + queued > 0;
        } finally {
            lock.unlock();
        }
    }

    /** Starts nothing more, interrupts what is running, and waits for it for at most the given time. */
    void stop(Duration patience) {
        List<Thread> running;
        lock.lock();
        try {
            stopped = true;
            running = List.copyOf(threads);
        } finally {
            lock.unlock();
        }
        running.forEach(Thread::interrupt);
        long giveUpAt = System.nanoTime() + patience.toNanos();
        for (Thread thread : running) {
            Uninterruptibles.joinUninterruptibly(thread, Duration.ofNanos(giveUpAt - System.nanoTime()));
        }
    }

    private void callWorker() {
        if (queued > 0 && !idle.isEmpty()) {
            idle.pop().signal();
        }
        if (!stopped && threads.size() < Math.min(size, busy + queued)) {
            threads.add(Daemons.start("worker", this::work));
        }
    }

    private void work() {
        Envelope envelope = null;
        try {
            envelope = next(false);
            while (envelope != null && handler.test(envelope)) {
                envelope = next(true);
            }
        } finally {
            lock.lock();
            try {
                busy -= envelope == null ? 0 : 1;
                threads.remove(Thread.currentThread());
                callWorker();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Null when this thread is no longer needed. */
    private @Nullable Envelope next(boolean wasBusy) {
        lock.lock();
        try {
            busy -= wasBusy ? 1 : 0;
            for (long left = IDLE.toNanos(); queued == 0 && left > 0 && !stopped; ) {
                left = awaitCall(left);
            }
            if (queued == 0 || stopped) {
                return null;
            }
            String dagId = turns.remove();
            Deque<Envelope> line = requireNonNull(byDag.get(dagId));
            if (line.size() > 1) {
                turns.add(dagId);
            } else {
                byDag.remove(dagId);
            }
            queued--;
            busy++;
            return line.remove();
        } catch (InterruptedException _) {
            return null;
        } finally {
            lock.unlock();
        }
    }

    /** Returns the nanoseconds that are left. */
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    private long awaitCall(long nanos) throws InterruptedException {
        Condition called = lock.newCondition();
        idle.push(called);
        try {
            return called.awaitNanos(nanos);
        } finally {
            idle.remove(called);
        }
    }
}
