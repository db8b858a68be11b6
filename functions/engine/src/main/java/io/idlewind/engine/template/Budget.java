package io.idlewind.engine.template;

import io.idlewind.engine.common.Limits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** What one rendering may spend. It is kept by thread, so that every loop over a value can draw on it. */
final class Budget implements AutoCloseable {
    static final String INTERRUPTED = "rendering was interrupted";
    static final int RANGE_ITEMS = 100_000;

    private static final long STEPS = 20_000_000;
    private static final int STEPS_PER_PASS = 20;
    private static final long CHARS = 8L * Limits.RENDERED_CHARS;
    private static final int CHARS_PER_ITEM = 24;
    private static final int CHARS_PER_STEP = 32;
    private static final ThreadLocal<Budget> CURRENT = new ThreadLocal<>();

    /** That of the template which asked for this one, by reading an argument of its task. */
    private final @Nullable Budget outer = CURRENT.get();

    private long steps;
    private long chars;

    private Budget() {}

    static Budget open() {
        Budget budget = new Budget();
        CURRENT.set(budget);
        return budget;
    }

    /** One pass of a loop, or one call of a macro. */
    static void pass() {
        work(STEPS_PER_PASS);
    }

    static void work(long steps) {
        if (Thread.currentThread().isInterrupted()) {
            throw new Fault(INTERRUPTED);
        }
        Budget budget = CURRENT.get();
        if (budget != null) {
            budget.steps += steps;
            if (budget.steps > STEPS) {
                throw new Fault("the template takes too many steps (the limit is about a million loop passes);"
                        + " do this work in a task");
            }
        }
    }

    static void scan(String text) {
        work(1 + text.length() / CHARS_PER_STEP);
    }

    /** To be called before making text that may be much longer than its ingredients. */
    static void checkLength(long length) {
        if (length > Limits.RENDERED_CHARS) {
            throw new Fault("the text is longer than the limit of " + (Limits.RENDERED_CHARS >> 20)
                    + " MB for a rendered field; pass large values in a file");
        }
    }

    /** Accounts for a string that has just been made. Containers account for themselves. */
    static Object made(Object value) {
        if (Py.isText(value)) {
            int length = Py.text(value).length();
            checkLength(length);
            allocate(length);
        } else if (Data.peel(value) instanceof BigInteger number) {
            allocate(number.bitLength() / Character.SIZE);
        }
        return value;
    }

    static void items(long count) {
        allocate(Math.min(count, CHARS) * CHARS_PER_ITEM);
    }

    static void allocate(long chars) {
        Budget budget = CURRENT.get();
        if (budget != null) {
            budget.chars += chars;
            if (budget.chars > CHARS) {
                throw new Fault("the template builds more text and lists than its memory limit allows;"
                        + " do this work in a task");
            }
        }
    }

    @Override
    public void close() {
        if (outer == null) {
            CURRENT.remove();
        } else {
            CURRENT.set(outer);
        }
    }
}
