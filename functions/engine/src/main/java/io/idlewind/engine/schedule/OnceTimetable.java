package io.idlewind.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Slot;
import io.idlewind.engine.definition.Schedule;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run at the start date, however long ago that was, or at once if there is none. */
record OnceTimetable(Schedule schedule) implements Timetable {
    @Override
    public Optional<Slot> next(@Nullable Slot last, Instant now) {
        Instant time = requireNonNullElse(schedule.start(), now.truncatedTo(ChronoUnit.SECONDS));
        Instant end = schedule.end();
        return last != null || (end != null && time.isAfter(end)) ? Optional.empty() : Optional.of(Slot.at(time));
    }

    @Override
    public Stream<Slot> between(Instant from, Instant to) {
        return Stream.ofNullable(schedule.start())
                .filter(time -> !time.isBefore(from) && !time.isAfter(to))
                .map(Slot::at);
    }

    @Override
    public Optional<String> text() {
        return Optional.of("@once");
    }

    @Override
    public String inWords() {
        return "Once";
    }
}
