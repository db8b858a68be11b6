package io.idlewind.operators.time;

import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Times;
import java.time.Duration;
import java.time.Instant;

/** A sensor that knows when its wait will end, and so sleeps until then instead of polling. */
interface ClockSensor extends Sensor<Void> {
    /** The end of the wait. It must not move from one check of a try to the next. */
    Instant target(TaskContext task);

    @Override
    default Outcome<Void> run(TaskContext task) {
        Instant target = target(task);
        Instant now = task.now();
        if (!now.isBefore(target)) {
            return Outcome.done();
        }
        task.log().info("Waiting until " + Times.format(target));
        return Outcome.checkAgainIn(Duration.between(now, target));
    }
}
