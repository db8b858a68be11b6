package io.idlewind.engine.schedule;

import static com.google.common.collect.Comparators.max;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Slot;
import io.idlewind.engine.definition.Schedule;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each run covers the time since the one before it. The caller waits for that one to end. */
record ContinuousTimetable(Schedule schedule) implements Timetable {
    @Override
    public Optional<Slot> next(@Nullable Slot last, Instant now) {
        Instant start = requireNonNullElse(schedule.start(), Instant.MIN);
        Instant to = max(start, now.truncatedTo(ChronoUnit.SECONDS));
        Slot slot;
        if (last == null) {
            Instant from = requireNonNullElse(schedule.start(), to);
            slot = new Slot(from, from, to, to);
        } else {
            // No two runs may share an id or a logical date, even if the last covered no time.
            to = max(to, last.runAfter().plusSeconds(1));
            Instant from = max(start, last.dataIntervalEnd());
            slot = new Slot(from.isAfter(last.logicalDate()) ? from : to, from, to, to);
        }
        return to.isAfter(requireNonNullElse(schedule.end(), Instant.MAX)) ? Optional.empty() : Optional.of(slot);
    }

    @Override
    public Optional<String> text() {
        return Optional.of("@continuous");
    }

    @Override
    public String inWords() {
        return "Whenever the last run has ended";
    }
}
