package io.idlewind.aws;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** What AWS's batch calls have in common: there may be many to make, and each may succeed only in part. */
final class Batches {
    private static final int AT_ONCE = 16;
    private static final int FRUITLESS_ATTEMPTS = 6;

    private static final ThreadPoolExecutor THREADS = new ThreadPoolExecutor(
            AT_ONCE,
            AT_ONCE,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().daemon().name("idlewind-aws-", 0).factory());

    static {
        THREADS.allowCoreThreadTimeOut(true);
    }

    private Batches() {}

    /** Makes the calls side by side. All have ended when it returns or throws, since Lambda would freeze the rest. */
    static <T> void each(List<T> batches, Consumer<T> call) {
        if (batches.size() < 2) {
            batches.forEach(call);
            return;
        }
        List<Future<?>> calls = new ArrayList<>();
        batches.forEach(batch -> calls.add(THREADS.submit(() -> call.accept(batch))));
        RuntimeException failure = null;
        for (Future<?> pending : calls) {
            try {
                Futures.getUnchecked(pending);
            } catch (UncheckedExecutionException e) {
                failure = e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /**
     * Repeats a call on what it left undone, with backoff, for as long as it makes progress.
     *
     * @param call returns the entries that it did not get through
     */
    static <T> void complete(String action, List<T> entries, UnaryOperator<List<T>> call) {
        List<T> left = call.apply(entries);
        for (int fruitless = 0; !left.isEmpty(); ) {
            if (fruitless == FRUITLESS_ATTEMPTS) {
                throw new IllegalStateException(
                        "could not " + action + ": AWS kept refusing " + left.size() + " entries");
            }
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofMillis(ThreadLocalRandom.current().nextLong(25L << fruitless)));
            List<T> stillLeft = call.apply(left);
            fruitless = stillLeft.size() < left.size() ? 0 : fruitless + 1;
            left = stillLeft;
        }
    }
}
