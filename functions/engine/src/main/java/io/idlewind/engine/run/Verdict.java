package io.idlewind.engine.run;

import io.idlewind.api.TriggerRule;
import java.util.Optional;

/** What is to become of a pending task. */
public enum Verdict {
    RUN,
    WAIT,
    SKIPPED,
    UPSTREAM_FAILED;

    /**
     * Applies a rule to the tasks directly above. No verdict depends on the order that they end in.
     *
     * @param setups the part of {@code above} that is setup tasks
     */
    public static Verdict of(TriggerRule rule, Tally above, Tally setups) {
        if (above.total() == 0) {
            return RUN;
        }
        return early(rule, above).orElseGet(() -> above.unfinished() > 0 ? WAIT : whenAllEnded(rule, above, setups));
    }

    /** The verdict, if nothing that is still to end could change it. */
    private static Optional<Verdict> early(TriggerRule rule, Tally above) {
        return switch (rule) {
            case ALWAYS -> Optional.of(RUN);
            case ALL_SUCCESS, NONE_FAILED, NONE_FAILED_MIN_ONE_SUCCESS -> when(above.failures() > 0, UPSTREAM_FAILED);
            case ALL_FAILED -> when(above.success() + above.skipped() > 0, SKIPPED);
            case ALL_SKIPPED -> when(above.success() + above.failures() > 0, SKIPPED);
            case NONE_SKIPPED, ALL_DONE_MIN_ONE_SUCCESS -> when(above.skipped() > 0, SKIPPED);
            case ONE_SUCCESS -> when(above.success() > 0, RUN);
            case ONE_FAILED -> when(above.failures() > 0, RUN);
            case ONE_DONE -> when(above.success() + above.failed() > 0, RUN);
            case ALL_DONE, ALL_DONE_SETUP_SUCCESS -> Optional.empty();
        };
    }

    private static Verdict whenAllEnded(TriggerRule rule, Tally above, Tally setups) {
        return switch (rule) {
            case ALWAYS, ALL_DONE, ALL_FAILED, ALL_SKIPPED, NONE_FAILED, NONE_SKIPPED -> RUN;
            case ALL_SUCCESS -> above.skipped() > 0 ? SKIPPED : RUN;
            case ONE_FAILED, ONE_DONE -> SKIPPED;
            case ONE_SUCCESS, NONE_FAILED_MIN_ONE_SUCCESS, ALL_DONE_MIN_ONE_SUCCESS -> needOneSuccess(above);
            case ALL_DONE_SETUP_SUCCESS -> setups.total() == 0 ? RUN : needOneSuccess(setups);
        };
    }

    private static Verdict needOneSuccess(Tally ended) {
        if (ended.success() > 0) {
            return RUN;
        }
        return ended.skipped() == ended.total() ? SKIPPED : UPSTREAM_FAILED;
    }

    private static Optional<Verdict> when(boolean decided, Verdict verdict) {
        return decided ? Optional.of(verdict) : Optional.empty();
    }
}
