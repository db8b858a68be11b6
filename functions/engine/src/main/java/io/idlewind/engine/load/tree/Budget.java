package io.idlewind.engine.load.tree;

import io.idlewind.engine.common.Limits;

/** Counts what a definition grows to, so that aliases, defaults and factories cannot fill the heap. */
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

    /** Counts one more copy of a value, which is used at the given place. */
    public void spendOn(Node value, Node place) {
        spend(value.isText() ? value.text().length() : 0, 1, place.file(), place.line());
        if (value.isMap() || value.isList()) {
            (value.isMap() ? value.map().values() : value.list()).forEach(child -> spendOn(child, place));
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
                        + " million values, with aliases, defaults and for_each expanded; split it, or map over a task's result");
    }
}
