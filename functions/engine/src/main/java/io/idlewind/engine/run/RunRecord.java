package io.idlewind.engine.run;

import io.idlewind.api.Alert;
import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.graph.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run as it is stored, in well under 1 KB so that a write is billed as one unit.
 *
 * @param revision counts the writes, so that a limit can tell old news from new
 * @param cells the {@link Board}, or its difference from the blob {@code base} once it has grown large
 * @param owed alerts that this record's writes have caused and that are not yet stored as notices
 * @param checkAt null once the run has ended and owes nothing
 */
public record RunRecord(
        long revision,
        String definition,
        Header header,
        Life life,
        String cells,
        @Nullable String base,
        List<Owed> owed,
        Watch watch,
        @Nullable Instant checkAt) {

    /**
     * What is fixed when the run is created.
     *
     * @param ignoresPause whether it was started from a file rather than from what is deployed
     * @param parent the record that made it, to be checked when it ends
     */
    public record Header(
            RunType type,
            Slot slot,
            Instant createdAt,
            boolean hasConf,
            boolean ignoresPause,
            @Nullable Key parent) {}

    /**
     * The run's own state.
     *
     * @param dueAt what SLAs and the deadline count from
     * @param pass how often it has been reopened by a clear or a mark
     * @param spentTries the highest try number of a task that a change of definition removed
     */
    public record Life(
            RunState state,
            Instant dueAt,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable Stop stop,
            int pass,
            int spentTries) {
        Life in(RunState next, @Nullable Instant started, @Nullable Instant ended) {
            return new Life(next, dueAt, started, ended, stop, pass, spentTries);
        }

        Life stopping(Stop why) {
            return new Life(state, dueAt, startedAt, endedAt, why, pass, spentTries);
        }
    }

    /** Why the run is being ended early, and in what state. */
    public record Stop(String reason, RunState ending, boolean sparesTeardowns) {
        /** Set on a run that has ended, to keep it from being reopened while it is being removed. */
        static final Stop EXPIRED = new Stop("it is past its retention", RunState.FAILED, false);

        public boolean spares(Node node) {
            return sparesTeardowns && node.task().role().isTeardown();
        }
    }

    /** An alert on the whole run. Its id is unique within the run. */
    public record Owed(String id, Alert.Kind kind, String reason) {
        public static Owed deadline(Duration deadline) {
            return new Owed(
                    "deadline",
                    Alert.Kind.DEADLINE,
                    "it had not finished " + Durations.inWords(deadline) + " after it was due");
        }
    }

    /**
     * What the sweep keeps up to date.
     *
     * @param paused whether its DAG is, so that no more of its tasks may start
     * @param stalls how many sweeps in a row have found work overdue, or nothing moving
     * @param lateBy the longest SLA or deadline that has been judged
     */
    public record Watch(
            boolean paused, int stalls, @Nullable Duration lateBy) {}
}
