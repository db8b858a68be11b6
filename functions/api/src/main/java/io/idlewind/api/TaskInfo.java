package io.idlewind.api;

import java.time.Instant;
import java.util.List;

/**
 * The task, and the try of it, that is running.
 *
 * @param id with its groups' prefixes
 * @param mapIndex -1 unless the task is mapped
 * @param maxTries as in Airflow: the number of the last try that would be followed by a retry
 * @param rescheduleCount how many checks of this try came before this one
 */
public record TaskInfo(
        String id,
        String operator,
        String owner,
        int retries,
        List<String> upstreamIds,
        List<String> downstreamIds,
        int mapIndex,
        int tryNumber,
        int maxTries,
        int rescheduleCount,
        Instant startedAt) {}
