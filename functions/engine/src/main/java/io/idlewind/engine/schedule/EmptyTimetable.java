package io.idlewind.engine.schedule;

import io.idlewind.api.Slot;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** For a DAG that only triggers, assets or events start. */
record EmptyTimetable() implements Timetable {
    @Override
    public Optional<Slot> next(@Nullable Slot last, Instant now) {
        return Optional.empty();
    }

    @Override
    public Optional<String> text() {
        return Optional.empty();
    }

    @Override
    public String inWords() {
        return "Only when triggered";
    }
}
