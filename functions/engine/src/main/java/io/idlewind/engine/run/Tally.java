package io.idlewind.engine.run;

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
