package io.idlewind.operators.time;

import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

@Doc("Waits until it is one of some days of the week, in UTC.")
public record DayOfWeekSensor(
        @Doc("A day such as Monday, or a list of them.") List<DayOfWeek> weekDay,

        @Doc("Test the run's logical date instead of today. If it is another day, the sensor fails at once.")
        @Aliases("use_task_execution_day")
        @Default("false")
        boolean useTaskLogicalDate)
        implements ClockSensor {
    public DayOfWeekSensor {
        if (weekDay.isEmpty()) {
            throw new IllegalArgumentException("week_day must name at least one day");
        }
    }

    @Override
    public Outcome<Void> run(TaskContext task) {
        if (!useTaskLogicalDate) {
            return ClockSensor.super.run(task);
        }
        DayOfWeek day = task.run().day().getDayOfWeek();
        return weekDay.contains(day)
                ? Outcome.done()
                : Outcome.failedForGood("the run's logical date is a " + day + " and will never be one of " + weekDay);
    }

    @Override
    public Instant target(TaskContext task) {
        LocalDate day = LocalDate.ofInstant(task.task().startedAt(), ZoneOffset.UTC);
        while (!weekDay.contains(day.getDayOfWeek())) {
            day = day.plusDays(1);
        }
        return day.atStartOfDay(ZoneOffset.UTC).toInstant();
    }
}
