package io.idlewind.operators.time;

import io.idlewind.api.Aliases;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import java.time.Instant;

@Doc("Waits until a time of day, on the day that the task starts.")
@Aliases("TimeSensorAsync")
public record TimeSensor(
        @Doc("A time such as '06:30', in the DAG's time zone.")
        String targetTime) implements ClockSensor {
    public TimeSensor {
        TimeOfDay.read(targetTime);
    }

    @Override
    public Instant target(TaskContext task) {
        return TimeOfDay.read(targetTime)
                .onDayOf(task.task().startedAt(), task.dag().timezone());
    }
}
