package io.idlewind.operators.time;

import io.idlewind.api.Library;
import java.util.List;

/** Sensors and branches that go by the clock and the calendar. */
public final class TimeLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(
                BranchDateTimeOperator.class,
                BranchDayOfWeekOperator.class,
                DateTimeSensor.class,
                DayOfWeekSensor.class,
                LatestOnlyOperator.class,
                TimeDeltaSensor.class,
                TimeSensor.class,
                WaitSensor.class);
    }
}
