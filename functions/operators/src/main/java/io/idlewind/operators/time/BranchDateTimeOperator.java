package io.idlewind.operators.time;

import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Times;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Chooses a branch by whether the time is within a window, both ends included.")
public record BranchDateTimeOperator(
        @Doc("The tasks to follow inside the window.") List<String> followTaskIdsIfTrue,
        @Doc("The tasks to follow outside it.") List<String> followTaskIdsIfFalse,

        @Doc("The window's start: a date and time, or a time of day, in the DAG's time zone.") @Nullable
        String targetLower,

        @Doc("The window's end. A time of day earlier than the start makes a window across midnight.") @Nullable
        String targetUpper,

        @Doc("Test the run's logical date instead of the present time.")
        @Aliases("use_task_execution_date")
        @Default("false")
        boolean useTaskLogicalDate)
        implements TwoWayBranch {
    public BranchDateTimeOperator {
        if (targetLower == null && targetUpper == null) {
            throw new IllegalArgumentException("give target_lower, target_upper or both");
        }
        Stream.of(targetLower, targetUpper)
                .filter(Objects::nonNull)
                .forEach(target -> resolve(target, Instant.EPOCH, ZoneOffset.UTC));
    }

    @Override
    public boolean holds(TaskContext task) {
        Instant time = useTaskLogicalDate ? task.run().logicalDate() : task.now();
        ZoneId zone = task.dag().timezone();
        boolean begun = targetLower == null || !time.isBefore(resolve(targetLower, time, zone));
        boolean over = targetUpper != null && time.isAfter(resolve(targetUpper, time, zone));
        return spansMidnight() ? begun || !over : begun && !over;
    }

    private boolean spansMidnight() {
        return targetLower != null
                && targetUpper != null
                && TimeOfDay.resembles(targetLower)
                && TimeOfDay.resembles(targetUpper)
                && TimeOfDay.read(targetUpper)
                        .time()
                        .isBefore(TimeOfDay.read(targetLower).time());
    }

    private static Instant resolve(String target, Instant time, ZoneId zone) {
        return TimeOfDay.resembles(target) ? TimeOfDay.read(target).onDayOf(time, zone) : Times.parse(target, zone);
    }
}
