package io.idlewind.testkit.simulation;

import io.idlewind.api.TaskState;
import io.idlewind.api.TriggerRule;
import io.idlewind.engine.definition.TaskDefinition;
import java.util.List;

/**
 * One simulated task: its place in the DAG and what its body does.
 *
 * @param width how many items it returns for others to be mapped over; -1 if none is
 * @param mappedOver the task whose items it is mapped over; null if it is not mapped
 * @param grouped whether it is in the DAG's one mapped group
 * @param follows what it chooses, if it is a branch or a short circuit; null to let all go
 * @param flakes how many attempts fail before it shows its fate
 */
record Role(
        String id,
        List<String> upstream,
        TriggerRule rule,
        TaskDefinition.Kind kind,
        int width,
        String mappedOver,
        boolean grouped,
        List<String> follows,
        List<TaskState> fates,
        int flakes,
        int retries,
        int checks,
        int seconds,
        int poolSlots,
        Integer maxPerDag) {

    TaskState fate(int mapIndex) {
        return fates.get((mapIndex + 1) % fates.size());
    }

    boolean isGate() {
        return kind == TaskDefinition.Kind.BRANCH || kind == TaskDefinition.Kind.SHORT_CIRCUIT;
    }
}
