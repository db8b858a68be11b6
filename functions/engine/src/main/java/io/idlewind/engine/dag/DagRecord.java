package io.idlewind.engine.dag;

import io.idlewind.api.Slot;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.RunKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A DAG's current definition and its position in its schedule.
 *
 * @param deployed false for a DAG that has only been {@code run}: its schedule starts nothing
 * @param since when it was last deployed with a new schedule, or unpaused. Nothing is late from before that.
 */
public record DagRecord(
        String definition,
        boolean deployed,
        boolean paused,
        Instant since,
        Position position,
        @Nullable Instant checkAt) {
    public static final String PARTITION = "dag";

    /**
     * Where the schedule stands.
     *
     * @param last the latest slot that has a run
     * @param next the slot to run next. It is stored before its run is created, so that a repeat makes the same run.
     * @param open the scheduled runs that were unfinished at the last look
     */
    public record Position(@Nullable Slot last, @Nullable Slot next, List<RunKey> open) {
        static final Position START = new Position(null, null, List.of());
    }

    public static Key address(String dagId) {
        return new Key(PARTITION, dagId);
    }

    /** A DAG that has been retired starts no runs, but those that it has go on. */
    boolean holdsRuns() {
        return deployed && paused;
    }

    public boolean isActive() {
        return deployed && !paused;
    }

    /** The slot that was next is chosen afresh when it is unpaused. */
    DagRecord withPaused(boolean pause, Instant now) {
        Position kept = new Position(position.last(), null, position.open());
        return paused == pause
                ? this
                : new DagRecord(definition, deployed, pause, now, kept, pause || !deployed ? null : now);
    }

    DagRecord at(Position next, @Nullable Instant check) {
        return new DagRecord(definition, deployed, paused, since, next, check);
    }
}
