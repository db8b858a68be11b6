package io.idlewind.engine.graph;

/** What one running task, or one active run, takes from a limit that runs share. */
public record Claim(String limit, int slots) {
    public static final String POOLS = "pool/";

    public static String runsOf(String dagId) {
        return "runs/" + dagId;
    }

    public static String instancesOf(String dagId, String taskId) {
        return "task/" + dagId + "/" + taskId;
    }
}
