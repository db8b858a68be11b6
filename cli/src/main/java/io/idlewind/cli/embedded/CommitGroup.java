package io.idlewind.cli.embedded;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads that share one commit, and one sync of the disk. It guesses how many will come: threads that shared the
 * last one usually come back together, and a thread that works alone never waits.
 */
final class CommitGroup {
    /** The longest that a thread waits for others, and so the price of a wrong guess. */
    private static final Duration PATIENCE = Duration.ofMillis(1);

    private final long formedAt = System.nanoTime();
    private final int regulars;
    private final AtomicInteger newcomers = new AtomicInteger();
    private final AtomicInteger members = new AtomicInteger();
    private final CountDownLatch done = new CountDownLatch(1);

    CommitGroup(int regulars) {
        this.regulars = regulars;
    }

    void expectOneMore() {
        newcomers.incrementAndGet();
    }

    /** Waits a moment for the others. Returns true if one of them saw the commit through, and false if it is up to this one. */
    boolean join() {
        boolean recent = System.nanoTime() - formedAt < 2 * PATIENCE.toNanos();
        boolean complete = members.incrementAndGet() >= Math.max(1, recent ? regulars : 0) + newcomers.get();
        return !complete && Uninterruptibles.awaitUninterruptibly(done, PATIENCE);
    }

    /** The group after this one, which also expects the threads that this commit has held up. */
    CommitGroup next(int heldUp) {
        return new CommitGroup(members.get() + heldUp);
    }

    void finish() {
        done.countDown();
    }

    void awaitFinish() {
        Uninterruptibles.awaitUninterruptibly(done);
    }
}
