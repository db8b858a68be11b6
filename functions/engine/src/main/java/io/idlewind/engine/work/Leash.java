package io.idlewind.engine.work;

import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Lets other threads interrupt users' code, and only while it runs, so that no interrupt strays into the engine. */
final class Leash {
    private @Nullable Thread runner;
    private @Nullable String pulledFor;
    private boolean over;

    /** Runs the work on this thread. If the leash was pulled before, it does not start. */
    <T> T run(Callable<T> work) throws Exception {
        synchronized (this) {
            if (pulledFor != null) {
                throw new InterruptedException(pulledFor);
            }
            runner = Thread.currentThread();
        }
        try {
            return work.call();
        } finally {
            release();
        }
    }

    /** Interrupts the work, and returns false if it is over or has been interrupted already. */
    synchronized boolean pull(String reason) {
        if (over || pulledFor != null) {
            return false;
        }
        pulledFor = reason;
        if (runner != null) {
            runner.interrupt();
        }
        return true;
    }

    synchronized Optional<String> pulledFor() {
        return Optional.ofNullable(pulledFor);
    }

    synchronized boolean isOver() {
        return over;
    }

    private synchronized void release() {
        over = true;
        runner = null;
        Thread.interrupted();
    }
}
