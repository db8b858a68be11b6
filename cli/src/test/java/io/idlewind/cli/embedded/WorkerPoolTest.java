package io.idlewind.cli.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
    private static final int SIZE = 6;
    private static final Envelope WORK = Envelope.of(new Message.Check(new Key("any", "thing"), true));

    /** Shorter than a thread stays idle, after which it would find the work by itself. */
    private static final int PATIENCE_SECONDS = 20;

    @Test
    void everyBurstRunsAtOnceWhileThreadsIdleRetireAndAreInterrupted() throws InterruptedException {
        Random random = new Random(1);
        Semaphore started = new Semaphore(0);
        Semaphore mayEnd = new Semaphore(0);
        WorkerPool pool = new WorkerPool(SIZE, _ -> {
            started.release();
            mayEnd.acquireUninterruptibly();
            int fate = random.nextInt(10);
            if (fate == 0) {
                Thread.currentThread().interrupt();
            }
            return fate != 1;
        });
        try {
            for (int burst = 0; burst < 2000; burst++) {
                int tasks = 1 + burst % SIZE;
                for (int i = 0; i < tasks; i++) {
                    pool.add(WORK);
                }
                assertThat(started.tryAcquire(tasks, PATIENCE_SECONDS, TimeUnit.SECONDS))
                        .as("all %d tasks of burst %d have started", tasks, burst)
                        .isTrue();
                mayEnd.release(tasks);
            }
        } finally {
            pool.stop(Duration.ofSeconds(1));
        }
    }
}
