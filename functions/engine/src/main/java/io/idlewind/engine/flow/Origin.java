package io.idlewind.engine.flow;

import io.idlewind.api.RunType;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.RunRecord;
import java.time.Instant;
import java.util.Map;

/**
 * How a run came to be, stored under its id. It is written first and only once, so it settles which of several
 * requests for one id makes the run, and what that run is. It also keeps the conf out of the run's busy record.
 *
 * @param creator names the request, so that a repeat of it knows the run for its own
 */
public record Origin(
        RunKey run,
        String definition,
        RunRecord.Header header,
        Instant dueAt,
        Map<String, Object> conf,
        String creator) {
    private static final String BACKFILL = RunType.BACKFILL + "__";

    /** A backfill and the schedule compete for one key, so that a slot never gets a run from each. */
    static Key address(String dagId, String runId) {
        String id = runId.startsWith(BACKFILL) ? RunType.SCHEDULED + "__" + runId.substring(BACKFILL.length()) : runId;
        return new Key("origin/" + dagId, id);
    }
}
