package io.idlewind.operators.time;

import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;

@Doc("Chooses a branch by the day of the week.")
public record BranchDayOfWeekOperator(
        @Doc("The tasks to follow on the given days.") List<String> followTaskIdsIfTrue,
        @Doc("The tasks to follow on other days.") List<String> followTaskIdsIfFalse,
        @Doc("A day such as Monday, or a list of them.") List<DayOfWeek> weekDay,

        @Doc("Test the logical date's day in UTC, instead of today in the DAG's time zone.")
        @Aliases("use_task_execution_day")
        @Default("false")
        boolean useTaskLogicalDate)
        implements TwoWayBranch {
    @Override
    public boolean holds(TaskContext task) {
        LocalDate day = useTaskLogicalDate
                ? task.run().day()
                : LocalDate.ofInstant(task.now(), task.dag().timezone());
        return weekDay.contains(day.getDayOfWeek());
    }
}
