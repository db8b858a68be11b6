package io.idlewind.operators.time;

import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;

@Doc("Waits for a length of time, counted from the start of the task.")
public record WaitSensor(
        @Doc("How long to wait: a number of minutes, or a timedelta.")
        String timeToWait) implements ClockSensor {
    public WaitSensor {
        read(timeToWait);
    }

    @Override
    public Instant target(TaskContext task) {
        return task.task().startedAt().plus(read(timeToWait));
    }

    /** The argument is text, since a bare number given for a {@code Duration} would be seconds. */
    private static Duration read(String text) {
        try {
            return Duration.parse(text.matches("\\d+") ? "PT" + text + "M" : text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "time_to_wait must be a whole number of minutes, or a datetime.timedelta", e);
        }
    }
}
