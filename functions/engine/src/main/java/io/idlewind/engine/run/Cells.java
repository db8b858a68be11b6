package io.idlewind.engine.run;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A vast array of numbers, nearly all zero, kept as runs of equal values. Tasks that are neighbours mostly share a
 * state, so a chain or a fan-out of any size takes a few runs, and a few bytes to store.
 */
final class Cells {
    /** Sees the equal values from {@code from} up to {@code to}. */
    interface Visitor {
        void visit(long from, long to, long value);
    }

    private long[] starts;
    private long[] values;
    private int size;

    Cells() {
        this(new long[8], new long[8], 1);
    }

    private Cells(long[] starts, long[] values, int size) {
        this.starts = starts;
        this.values = values;
        this.size = size;
    }

    Cells copy() {
        return new Cells(Arrays.copyOf(starts, size + 4), Arrays.copyOf(values, size + 4), size);
    }

    long get(long index) {
        return values[runAt(index)];
    }

    void fill(long from, long to, long value) {
        if (from >= to) {
            return;
        }
        int first = runAt(from);
        int last = runAt(to);
        long after = values[last];
        int head = starts[first] < from ? first + 1 : first;
        boolean opens = head == 0 || values[head - 1] != value;
        boolean closes = after != value;
        int tail = head + (opens ? 1 : 0) + (closes ? 1 : 0);
        int kept = size - last - 1;
        reserve(tail + kept);
        System.arraycopy(starts, last + 1, starts, tail, kept);
        System.arraycopy(values, last + 1, values, tail, kept);
        size = tail + kept;
        if (opens) {
            starts[head] = from;
            values[head] = value;
        }
        if (closes) {
            starts[tail - 1] = to;
            values[tail - 1] = after;
        }
    }

    /** Visits a range in order. The visitor must not change these cells. */
    void visit(long from, long to, Visitor visitor) {
        for (int run = runAt(from); from < to && run < size && starts[run] < to; run++) {
            visitor.visit(Math.max(from, starts[run]), Math.min(to, endOf(run)), values[run]);
        }
    }

    /** The bitwise difference, which is zero wherever the two agree. Applying it again undoes it. */
    Cells xor(Cells other) {
        Cells result = new Cells();
        visit(
                0,
                Long.MAX_VALUE,
                (from, to, mine) -> other.visit(from, to, (start, _, theirs) -> result.append(start, mine ^ theirs)));
        return result;
    }

    /** Each run's distance from the one before and its value, as base-128 numbers. */
    byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(size * 20);
        for (int run = 0; run < size; run++) {
            write(out, starts[run] - (run == 0 ? 0 : starts[run - 1]));
            write(out, values[run]);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    static Cells decode(byte[] bytes) {
        Cells cells = new Cells();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        long start = 0;
        while (in.hasRemaining()) {
            start += read(in);
            cells.append(start, read(in));
        }
        return cells;
    }

    boolean sameAs(Cells other) {
        return Arrays.equals(starts, 0, size, other.starts, 0, other.size)
                && Arrays.equals(values, 0, size, other.values, 0, other.size);
    }

    private void append(long start, long value) {
        if (start == 0) {
            values[0] = value;
        } else if (values[size - 1] != value) {
            reserve(size + 1);
            starts[size] = start;
            values[size++] = value;
        }
    }

    private int runAt(long index) {
        int found = Arrays.binarySearch(starts, 0, size, index);
        return found >= 0 ? found : -found - 2;
    }

    private long endOf(int run) {
        return run + 1 < size ? starts[run + 1] : Long.MAX_VALUE;
    }

    private void reserve(int runs) {
        if (runs > starts.length) {
            starts = Arrays.copyOf(starts, runs * 2);
            values = Arrays.copyOf(values, runs * 2);
        }
    }

    private static void write(ByteBuffer out, long number) {
        long rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
    }

    private static long read(ByteBuffer in) {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
