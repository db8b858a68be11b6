package io.idlewind.engine.dag;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to run a DAG now.
 *
 * @param runId null to derive one from the request's id
 * @param logicalDate null for the time of the trigger
 */
public record Trigger(
        String dagId, @Nullable String runId, @Nullable Instant logicalDate, Map<String, Object> conf) {}
