package io.idlewind.engine.dag;

import io.idlewind.api.RunState;
import io.idlewind.engine.message.RunKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A range of a schedule being run. It creates its runs a few at a time, so its size does not grow with the range.
 *
 * @param cursor the logical date from which slots are still to be taken; null once all are
 * @param checkAt null once it has ended
 */
public record Backfill(
        String definition,
        Order order,
        @Nullable Instant cursor,
        List<RunKey> open,
        Progress progress,
        @Nullable Instant checkAt) {
    public static final String KIND = "backfill/";
    public static final int DEFAULT_CONCURRENCY = 10;

    /** Which slots that already have a run get it cleared and run again. */
    public enum Rerun {
        NONE,
        FAILED,
        ALL;

        public boolean repeats(RunState state) {
            return switch (this) {
                case NONE -> false;
                case FAILED -> state == RunState.FAILED;
                case ALL -> state.isFinal();
            };
        }
    }

    /** What was asked for. Both dates are logical dates, and both are included. */
    public record Order(
            String dagId, Instant from, Instant to, int concurrency, Rerun rerun, Map<String, Object> conf) {}

    /** How many slots there are, and how many have ended each way. {@code kept} had a run already. */
    public record Progress(long total, long succeeded, long failed, long kept) {}

    public boolean hasEnded() {
        return checkAt == null;
    }
}
