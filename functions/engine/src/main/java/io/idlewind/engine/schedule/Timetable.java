package io.idlewind.engine.schedule;

import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.api.Times;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Schedule;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the runs that a {@link Schedule} asks for. It keeps no state and reads no clock. */
public interface Timetable {
    /** Throws {@link BadInput} if the timing is malformed or never fires. */
    static Timetable of(Schedule schedule) {
        return switch (schedule.timing()) {
            case null -> new EmptyTimetable();
            case Schedule.Cron cron -> new CronTimetable(schedule, cron);
            case Schedule.Every every -> new IntervalTimetable(schedule, every);
            case Schedule.Once _ -> new OnceTimetable(schedule);
            case Schedule.Continuous _ -> new ContinuousTimetable(schedule);
        };
    }

    /** Airflow's id for a run, such as {@code scheduled__2024-03-15T06:00:00+00:00}. */
    static String runId(RunType type, Slot slot) {
        return type + "__" + Times.format(slot.logicalDate());
    }

    /**
     * The scheduled run that follows {@code last}, which may be due already. Its logical date and its {@code runAfter}
     * are both later than those of {@code last}, even if the schedule has been edited since. Without catch-up it is
     * the latest run that is due, if any is.
     *
     * <p>With no {@code last}, the answer can depend on when the question is first asked: keep it, and pass it to
     * {@link #due} when its time comes.
     */
    Optional<Slot> next(@Nullable Slot last, Instant now);

    /** The run to make for a slot that {@link #next} gave earlier: that one, or without catch-up the latest due. */
    default Slot due(Slot planned, Instant now) {
        return planned;
    }

    /** The dates of a run that was triggered. */
    default Slot manual(Instant logicalDate) {
        return Slot.at(logicalDate);
    }

    /** The last slot dated before the given date, whatever the start and end dates. */
    default Optional<Slot> before(Instant logicalDate) {
        return Optional.empty();
    }

    /** The first slot dated after the given date, whatever the start and end dates. */
    default Optional<Slot> after(Instant logicalDate) {
        return Optional.empty();
    }

    /** The slots dated between the two, both included, whatever the start and end dates. The stream is lazy. */
    default Stream<Slot> between(Instant from, Instant to) {
        return Stream.empty();
    }

    /** The schedule as written; empty if the clock starts no runs. */
    Optional<String> text();

    /** Such as "At 06:00 on weekdays, Asia/Seoul". */
    String inWords();
}
