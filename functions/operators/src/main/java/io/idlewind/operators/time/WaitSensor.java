package io.idlewind.operators.time;

import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import java.time.Duration;
import java.time.Instant;

@Doc("Waits for a length of time, counted from the start of the task.")
public record WaitSensor(
        @Doc("How long to wait. A bare number is minutes.") Duration timeToWait) implements ClockSensor {
    @Override
    public Instant target(TaskContext task) {
        return task.task().startedAt().plus(timeToWait);
    }
}
