package io.idlewind.testkit.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Runs many activities on a virtual clock, one at a time, in an order that only the seed decides. An activity may sleep
 * in the middle of engine code: its thread then parks, and another carries on the play.
 */
final class Stage {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("simulation").daemon().factory());

    /** Either something to start or a sleeper to wake. */
    private record Cue(Instant time, long order, Runnable start, Semaphore sleeper) {}

    private final PriorityQueue<Cue> cues =
            new PriorityQueue<>(Comparator.comparing(Cue::time).thenComparingLong(Cue::order));
    private final CompletableFuture<Void> curtain = new CompletableFuture<>();
    private Instant now;
    private long order;

    Stage(Instant start) {
        now = start;
    }

    Instant now() {
        return now;
    }

    void after(Duration delay, Runnable activity) {
        cues.add(new Cue(now.plus(delay), order++, activity, null));
    }

    void sleep(Duration duration) {
        Semaphore sleeper = new Semaphore(0);
        cues.add(new Cue(now.plus(duration), order++, null, sleeper));
        THREADS.execute(this::carryOn);
        sleeper.acquireUninterruptibly();
    }

    /** Returns when nothing is left to do, or throws what an activity threw. */
    void play() {
        THREADS.execute(this::carryOn);
        curtain.join();
    }

    private void carryOn() {
        try {
            for (Cue cue = cues.poll(); cue != null; cue = cues.poll()) {
                now = cue.time();
                if (cue.sleeper() != null) {
                    cue.sleeper().release();
                    return;
                }
                cue.start().run();
            }
            curtain.complete(null);
        } catch (Throwable thrown) {
            curtain.completeExceptionally(thrown);
        }
    }
}
