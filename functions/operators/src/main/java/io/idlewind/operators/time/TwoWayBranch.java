package io.idlewind.operators.time;

import io.idlewind.api.Branch;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.util.List;

/** A branch that follows one set of tasks if a condition holds, and another if it does not. */
interface TwoWayBranch extends Branch<Object> {
    List<String> followTaskIdsIfTrue();

    List<String> followTaskIdsIfFalse();

    boolean holds(TaskContext task);

    @Override
    default Outcome<Object> run(TaskContext task) {
        List<String> chosen = holds(task) ? followTaskIdsIfTrue() : followTaskIdsIfFalse();
        return Outcome.follow(chosen, chosen.size() == 1 ? chosen.getFirst() : chosen);
    }
}
