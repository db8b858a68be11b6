package io.idlewind.engine.run;

/**
 * A run's knowledge of one task instance.
 *
 * @param tries the number of its latest try
 * @param current whether that try was made since the last clear, so that its XCom counts
 * @param retry whether the queued try follows a failed one
 * @param step the step that a sensor is to run next; for an expanded task, the number of its instances
 */
public record Cell(Phase phase, int tries, boolean current, boolean retry, int step) {
    static Cell unpack(long bits) {
        return new Cell(
                Phase.of((int) (bits & 0xF)),
                (int) (bits >> 6 & 0xFF_FFFF),
                (bits & 0x10) != 0,
                (bits & 0x20) != 0,
                (int) (bits >> 30));
    }

    long pack() {
        return phase.code | (current ? 0x10 : 0) | (retry ? 0x20 : 0) | (long) tries << 6 | (long) step << 30;
    }

    /** Whether its latest try may still be running, or run another step. */
    public boolean isOpen() {
        return phase == Phase.QUEUED || phase == Phase.SLEEPING || (phase == Phase.READY && step > 0);
    }

    /** In another phase, with no step to come. */
    Cell in(Phase next) {
        return new Cell(next, tries, current, false, 0);
    }

    Cell atStep(Phase next, int nextStep) {
        return new Cell(next, tries, current, false, nextStep);
    }

    Cell queued() {
        return step > 0 ? atStep(Phase.QUEUED, step) : new Cell(Phase.QUEUED, tries + 1, true, current, 0);
    }

    Cell cleared() {
        return new Cell(Phase.PENDING, tries, false, false, 0);
    }
}
