package io.idlewind.engine.run;

/** How many task instances are in each phase. Pending ones are not counted. */
public final class Census {
    private final int[] counts = new int[16];

    Census() {}

    void add(long from, long to, long bits) {
        Phase phase = Cell.unpack(bits).phase();
        if (phase != Phase.PENDING) {
            counts[phase.code] += (int) (to - from);
        }
    }

    public int of(Phase phase) {
        return counts[phase.code];
    }

    /** Those that keep the run from ending. */
    public int active() {
        return of(Phase.HELD) + of(Phase.READY) + of(Phase.QUEUED) + of(Phase.SLEEPING) + of(Phase.RETRYING);
    }

    Tally tally(int total) {
        Tally ended = new Tally(of(Phase.SUCCESS), of(Phase.FAILED), of(Phase.UPSTREAM_FAILED), of(Phase.SKIPPED), 0);
        return ended.plus(new Tally(0, 0, 0, 0, total - ended.total()));
    }
}
