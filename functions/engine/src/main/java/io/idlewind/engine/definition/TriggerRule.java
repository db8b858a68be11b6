package io.idlewind.engine.definition;

import java.util.Locale;
import java.util.Optional;

/** When a task runs, given the states of the tasks directly above it. No verdict depends on the order that they end in. */
public enum TriggerRule {
    ALL_SUCCESS,
    ALL_FAILED,
    ALL_DONE,
    ALL_DONE_MIN_ONE_SUCCESS,
    ALL_DONE_SETUP_SUCCESS,
    ALL_SKIPPED,
    ONE_SUCCESS,
    ONE_FAILED,
    ONE_DONE,
    NONE_FAILED,
    NONE_FAILED_MIN_ONE_SUCCESS,
    NONE_SKIPPED,
    ALWAYS;

    /** What is to become of the task. */
    public enum Verdict {
        RUN,
        WAIT,
        SKIPPED,
        UPSTREAM_FAILED
    }

    /** How many task instances are in each state. */
    public record Tally(int success, int failed, int upstreamFailed, int skipped, int unfinished) {
        public static final Tally EMPTY = new Tally(0, 0, 0, 0, 0);

        public Tally plus(Tally other) {
            return new Tally(
                    success + other.success,
                    failed + other.failed,
                    upstreamFailed + other.upstreamFailed,
                    skipped + other.skipped,
                    unfinished + other.unfinished);
        }

        public int failures() {
            return failed + upstreamFailed;
        }

        public int total() {
            return success + failures() + skipped + unfinished;
        }
    }

    /**
     * Applies the rule.
     *
     * @param setups the part of {@code above} that is setup tasks
     */
    public Verdict judge(Tally above, Tally setups) {
        if (above.total() == 0) {
            return Verdict.RUN;
        }
        return early(above).orElseGet(() -> above.unfinished > 0 ? Verdict.WAIT : whenAllEnded(above, setups));
    }

    /** The verdict, if nothing that is still to end could change it. */
    private Optional<Verdict> early(Tally above) {
        return switch (this) {
            case ALWAYS -> Optional.of(Verdict.RUN);
            case ALL_SUCCESS, NONE_FAILED, NONE_FAILED_MIN_ONE_SUCCESS ->
                when(above.failures() > 0, Verdict.UPSTREAM_FAILED);
            case ALL_FAILED -> when(above.success + above.skipped > 0, Verdict.SKIPPED);
            case ALL_SKIPPED -> when(above.success + above.failures() > 0, Verdict.SKIPPED);
            case NONE_SKIPPED, ALL_DONE_MIN_ONE_SUCCESS -> when(above.skipped > 0, Verdict.SKIPPED);
            case ONE_SUCCESS -> when(above.success > 0, Verdict.RUN);
            case ONE_FAILED -> when(above.failures() > 0, Verdict.RUN);
            case ONE_DONE -> when(above.success + above.failed > 0, Verdict.RUN);
            case ALL_DONE, ALL_DONE_SETUP_SUCCESS -> Optional.empty();
        };
    }

    private Verdict whenAllEnded(Tally above, Tally setups) {
        return switch (this) {
            case ALWAYS, ALL_DONE, ALL_FAILED, ALL_SKIPPED, NONE_FAILED, NONE_SKIPPED -> Verdict.RUN;
            case ALL_SUCCESS -> above.skipped > 0 ? Verdict.SKIPPED : Verdict.RUN;
            case ONE_FAILED, ONE_DONE -> Verdict.SKIPPED;
            case ONE_SUCCESS, NONE_FAILED_MIN_ONE_SUCCESS, ALL_DONE_MIN_ONE_SUCCESS -> needOneSuccess(above);
            case ALL_DONE_SETUP_SUCCESS -> setups.total() == 0 ? Verdict.RUN : needOneSuccess(setups);
        };
    }

    private static Verdict needOneSuccess(Tally ended) {
        if (ended.success > 0) {
            return Verdict.RUN;
        }
        return ended.skipped == ended.total() ? Verdict.SKIPPED : Verdict.UPSTREAM_FAILED;
    }

    private static Optional<Verdict> when(boolean decided, Verdict verdict) {
        return decided ? Optional.of(verdict) : Optional.empty();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
