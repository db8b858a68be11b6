package io.idlewind.engine.port;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Real time. Its threads start on first use and never keep the process alive. */
public final class SystemTime implements Time {
    private static final Duration NEAR = Duration.ofSeconds(5);
    private static final ThreadFactory DAEMONS =
            Thread.ofPlatform().name("idlewind-alarm").daemon().factory();

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, DAEMONS);
    // Apart from the timer, so that one slow heartbeat delays no other alarm.
    private final ExecutorService actions = Executors.newCachedThreadPool(DAEMONS);

    @Override
    public Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The question is whether this very alarm heads the queue.
    public Alarm after(Duration delay, Runnable action) {
        ScheduledFuture<?> alarm = timer.schedule(
                () -> actions.execute(action), TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
        return () -> {
            alarm.cancel(false);
            // A near one that heads the queue is left to lapse: until it does, setting an alarm wakes no thread.
            if (alarm instanceof Runnable queued
                    && (delay.compareTo(NEAR) > 0 || timer.getQueue().peek() != queued)) {
                timer.remove(queued);
            }
        };
    }

    @Override
    public void pause(Duration duration) {
        LockSupport.parkNanos(duration.toNanos());
    }
}
