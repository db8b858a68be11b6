package io.idlewind.engine.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.idlewind.api.Alert;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled DAG: valid, immutable, free of secrets, and named by the hash of its JSON.
 *
 * @param tasks in an order where each comes after all its upstream tasks, and that the order in the file does not affect
 * @param groups each after its parent
 * @param maxActiveRuns null for no limit
 * @param maxActiveTasks within one run; null for no limit
 * @param deadline how long after it was due a run may be unfinished before the {@code DEADLINE} callbacks are called
 */
public record DagDefinition(
        String id,
        Origin origin,
        Display display,
        Schedule schedule,
        Map<String, Param> params,
        List<TaskDefinition> tasks,
        List<GroupDefinition> groups,
        @Nullable Integer maxActiveRuns,
        @Nullable Integer maxActiveTasks,
        @Nullable Duration runTimeout,
        @Nullable Duration deadline,
        boolean failFast,
        boolean pausedOnCreation,
        Templating templating,
        Map<Alert.Kind, List<Call>> callbacks) {

    /**
     * Where the DAG came from.
     *
     * @param bundle the hash of the bundle that holds its files
     * @param taskFiles a digest of those files in it that the DAG's tasks could read; null if that is not known
     * @param file its path inside the bundle, with forward slashes
     */
    public record Origin(String bundle, @Nullable String taskFiles, String file, int line) {
        /** Whether tasks from the two would find the same files. */
        public boolean hasSameFiles(Origin other) {
            return file.equals(other.file)
                    && (bundle.equals(other.bundle) || (taskFiles != null && taskFiles.equals(other.taskFiles)));
        }
    }

    /** A digest of what the DAG says, wherever and on whichever lines it says it. */
    public String contentDigest() {
        ObjectNode content = Json.RECORDS.valueToTree(this);
        content.remove("origin");
        content.get("tasks").forEach(task -> ((ObjectNode) task).remove("line"));
        return Digest.of(Json.write(content));
    }

    /** What only people read. */
    public record Display(
            @Nullable String name,
            @Nullable String description,
            @Nullable String doc,
            List<String> tags) {}

    /**
     * How templates are rendered.
     *
     * @param searchPath folders inside the bundle where template files are looked for after the DAG's own
     * @param macros constants that templates see by name
     */
    public record Templating(boolean nativeObjects, List<String> searchPath, Map<String, Object> macros) {}
}
