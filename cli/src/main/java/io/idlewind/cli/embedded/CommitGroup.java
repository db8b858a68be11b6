package io.idlewind.cli.embedded;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Guesses how many threads will want the next commit, so that they can share one sync of the disk. Threads that shared
 * the last one usually come back together, and a thread that works alone never waits. The database's lock guards it.
 */
final class CommitGroup {
    /** The longest that a thread waits for others, and so the price of a wrong guess. */
    static final Duration PATIENCE = Duration.ofMillis(1);

    private final AtomicInteger newcomers = new AtomicInteger();
    private int regulars;
    private int waiting;
    private long committedAt;

    /** May be called without the lock. */
    void expectOneMore() {
        newcomers.incrementAndGet();
    }

    /** Returns whether the group is now complete. */
    boolean join() {
        boolean recent = System.nanoTime() - committedAt < 2 * PATIENCE.toNanos();
        return ++waiting >= Math.max(1, recent ? regulars : 0) + newcomers.get();
    }

    void committed(int heldUp) {
        regulars = waiting + heldUp;
        waiting = 0;
        newcomers.set(0);
        committedAt = System.nanoTime();
    }
}
