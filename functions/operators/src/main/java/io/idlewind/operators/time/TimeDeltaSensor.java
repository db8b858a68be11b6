package io.idlewind.operators.time;

import io.idlewind.api.Aliases;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import java.time.Duration;
import java.time.Instant;

@Doc("Waits until some time after the end of the run's data interval.")
@Aliases("TimeDeltaSensorAsync")
public record TimeDeltaSensor(
        @Doc("How long after the end of the data interval.") Duration delta) implements ClockSensor {
    @Override
    public Instant target(TaskContext task) {
        return task.run().slot().dataIntervalEnd().plus(delta);
    }
}
