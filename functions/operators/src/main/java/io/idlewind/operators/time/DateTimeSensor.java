package io.idlewind.operators.time;

import io.idlewind.api.Aliases;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.time.Instant;

@Doc("Waits until a date and time.")
@Aliases("DateTimeSensorAsync")
public record DateTimeSensor(
        @Doc("When the wait ends; in UTC unless it has an offset.") @Templated
        Instant targetTime) implements ClockSensor {
    @Override
    public Instant target(TaskContext task) {
        return targetTime;
    }
}
