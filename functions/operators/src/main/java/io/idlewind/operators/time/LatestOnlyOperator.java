package io.idlewind.operators.time;

import io.idlewind.api.Branch;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Times;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

@Doc("Skips the tasks directly below it once a later scheduled run is due. A manual run skips nothing.")
public record LatestOnlyOperator() implements Branch<List<String>> {
    @Override
    public Outcome<List<String>> run(TaskContext task) {
        Optional<Instant> superseded = task.dag()
                .slotAfter(task.run().logicalDate())
                .map(Slot::runAfter)
                .filter(due -> task.run().type() != RunType.MANUAL && !due.isAfter(task.now()));
        if (superseded.isPresent()) {
            task.log().info("This is not the latest run: the next was due at " + Times.format(superseded.get()));
            return Outcome.stopHere();
        }
        List<String> below = task.task().downstreamIds();
        return Outcome.follow(below, below);
    }
}
