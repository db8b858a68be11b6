package io.idlewind.bench;

import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;

/** A {@link Noop} that is given one item of a list. */
public record Each(int item) implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) {
        return new Noop().run(task);
    }
}
