package io.idlewind.bench;

import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.util.concurrent.atomic.AtomicLong;

/** The body of every Java task. It counts its calls, so that a sample can check that its tasks really ran. */
public record Noop() implements Operator<Void> {
    static final AtomicLong CALLS = new AtomicLong();
    static final AtomicLong LAST_CALL_NANOS = new AtomicLong();

    @Override
    public Outcome<Void> run(TaskContext task) {
        LAST_CALL_NANOS.set(System.nanoTime());
        CALLS.incrementAndGet();
        return Outcome.done();
    }
}
