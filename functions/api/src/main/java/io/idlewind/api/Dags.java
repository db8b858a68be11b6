package io.idlewind.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a task may know of, and ask of, other DAGs. Naming a DAG that is not deployed is a {@link TaskFailure}. */
public interface Dags {
    /**
     * Starts a run unless it exists.
     *
     * @param runId null to derive one from this task and try
     * @param logicalDate null for now
     */
    Triggered trigger(String dagId, @Nullable String runId, @Nullable Instant logicalDate, Map<String, Object> conf);

    /** Runs all the tasks of an existing run again. */
    void reset(String dagId, String runId);

    Optional<OtherRun> run(String dagId, String runId);

    /** The runs whose logical dates lie between the two, both included, oldest first. */
    List<OtherRun> runs(String dagId, Instant from, Instant to);

    /** The slots of a DAG's schedule whose logical dates lie between the two, both included. */
    List<Slot> slots(String dagId, Instant from, Instant to);

    /** The answer to a trigger. {@code created} is false if something other than this try made the run. */
    record Triggered(String runId, boolean created) {}

    /** A run as it stood when it was read. */
    interface OtherRun {
        String runId();

        Instant logicalDate();

        RunState state();

        /** The state of each instance of a task, or of every task in a group; empty if there is no such id. */
        List<TaskState> statesOf(String taskOrGroupId);
    }
}
