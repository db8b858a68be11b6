package io.idlewind.engine.message;

import io.idlewind.engine.common.Key;

/** Names one try of a task. Its number is never used again, even after a clear. */
public record TryKey(RunKey run, TaskRef task, int number) {
    /** Each task has a partition of its own, so that a wide run makes none hot. */
    public Key address() {
        return new Key("try/" + run + "/" + task, Integer.toString(number));
    }

    public TryKey previous() {
        return new TryKey(run, task, number - 1);
    }
}
