package io.idlewind.api;

import java.time.Instant;

/** An earlier run of the same DAG that has ended. */
public record PastRun(Slot slot, Instant startedAt, Instant endedAt) {}
