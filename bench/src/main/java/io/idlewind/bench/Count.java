package io.idlewind.bench;

import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.util.List;
import java.util.stream.IntStream;

/** Returns the numbers below a size, for another task to be mapped over. */
public record Count(int size) implements Operator<List<Integer>> {
    @Override
    public Outcome<List<Integer>> run(TaskContext task) {
        Noop.CALLS.incrementAndGet();
        return Outcome.success(IntStream.range(0, size).boxed().toList());
    }
}
