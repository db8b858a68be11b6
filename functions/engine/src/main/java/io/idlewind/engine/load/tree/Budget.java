package io.idlewind.engine.load.tree;

import io.idlewind.engine.common.Limits;

/** Counts what a definition grows to, so that aliases and factories cannot fill the heap. */
public final class Budget {
    /** Short values weigh far more in memory than in a file, so they have a limit of their own. */
    public static final int VALUES = 2_000_000;

    private long chars;
    private long values;

    public void spend(long moreChars, long moreValues, String file, int line) {
        chars += moreChars;
        values += moreValues;
        if (isSpent()) {
            throw tooLarge(file, line);
        }
    }

    public boolean isSpent() {
        return chars > Limits.DEFINITION_BYTES || values > VALUES;
    }

    long chars() {
        return chars;
    }

    long values() {
        return values;
    }

    static Fault tooLarge(String file, int line) {
        return new Fault(
                file,
                line,
                "the definition passes the limit of " + (Limits.DEFINITION_BYTES >> 20) + " MB or " + VALUES / 1_000_000
                        + " million values, with aliases and for_each expanded; split it, or map over a task's result");
    }
}
