package io.idlewind.api;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;

/** The run that a task belongs to. Its conf holds plain JSON values. */
public record RunInfo(
        String dagId, String runId, RunType type, Slot slot, Instant startedAt, Map<String, Object> conf) {
    public Instant logicalDate() {
        return slot.logicalDate();
    }

    /** The logical date's day in UTC, as in {@code {{ ds }}}. */
    public LocalDate day() {
        return LocalDate.ofInstant(slot.logicalDate(), ZoneOffset.UTC);
    }
}
