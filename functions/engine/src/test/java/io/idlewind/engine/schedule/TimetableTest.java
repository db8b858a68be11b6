package io.idlewind.engine.schedule;

import static io.idlewind.engine.schedule.Timetables.at;
import static io.idlewind.engine.schedule.Timetables.bounded;
import static io.idlewind.engine.schedule.Timetables.covering;
import static io.idlewind.engine.schedule.Timetables.dueRuns;
import static io.idlewind.engine.schedule.Timetables.firing;
import static io.idlewind.engine.schedule.Timetables.in;
import static io.idlewind.engine.schedule.Timetables.intervals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Schedule;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimetableTest {
    private static final Schedule.Timing EVERY_HOUR = new Schedule.Every(0, Duration.ofHours(1), false);

    @Test
    void aFiringTimeInTheMissingHourLosesNoPeriod() {
        Timetable berlin = in("Europe/Berlin", intervals("30 2 * * *"));
        Slot manual = berlin.manual(at("2026-03-29 02:00"));

        assertThat(manual.dataIntervalStart()).isEqualTo(at("2026-03-28 01:30"));
        assertThat(manual.dataIntervalEnd()).isEqualTo(at("2026-03-29 01:30"));
        assertThat(berlin.after(manual.dataIntervalStart())).contains(covering("2026-03-29 01:30", "2026-03-30 00:30"));
    }

    @Test
    void aRepeatedTimeFiresOnceAtItsSecondOccurrence() {
        assertThat(in("Europe/Berlin", firing("30 2 * * *")).between(at("2026-10-25"), at("2026-10-26")))
                .containsExactly(Slot.at(at("2026-10-25 01:30")));
    }

    @Test
    void resumingWithoutCatchUpMakesOneRun() {
        for (Schedule.Timing timing : List.of(firing("0 * * * *"), EVERY_HOUR)) {
            assertThat(dueRuns(in("UTC", timing), Slot.at(at("2026-05-01 09:00")), at("2026-05-01 14:10")))
                    .containsExactly(Slot.at(at("2026-05-01 14:00")));
        }
        Timetable intervals = in("UTC", new Schedule.Every(0, Duration.ofHours(1), true));
        assertThat(dueRuns(intervals, covering("2026-05-01 08:05", "2026-05-01 09:05"), at("2026-05-01 14:10")))
                .containsExactly(covering("2026-05-01 13:05", "2026-05-01 14:05"));
    }

    @Test
    void anOutageAcrossTheEndDateStillGivesTheFinalRun() {
        Timetable daily = bounded(firing("@daily"), "2026-01-01", "2026-01-05 12:00", false);

        assertThat(dueRuns(daily, Slot.at(at("2026-01-02")), at("2026-02-01")))
                .containsExactly(Slot.at(at("2026-01-05")));
    }

    @Test
    void withNoStartDateOnlyAFiringJustMissedIsMadeUp() {
        Timetable daily = in("UTC", firing("@daily"));

        assertThat(daily.next(null, at("2026-01-01 02:24"))).contains(Slot.at(at("2026-01-01")));
        assertThat(daily.next(null, at("2026-01-01 02:25"))).contains(Slot.at(at("2026-01-02")));
    }

    @Test
    void aPlannedFirstRunSurvivesAnOutage() {
        Timetable daily = in("UTC", firing("@daily"));
        Slot planned = daily.next(null, at("2026-01-01 12:00")).orElseThrow();

        assertThat(daily.due(planned, at("2026-01-02 09:00"))).isEqualTo(planned);
        assertThat(daily.due(planned, at("2026-01-04 09:00"))).isEqualTo(Slot.at(at("2026-01-04")));
    }

    @Test
    void anIntervalBeginsAtItsStartDateWhenAskedAMomentLate() {
        assertThat(bounded(EVERY_HOUR, "2026-01-01 07:15", null, false).next(null, at("2026-01-01 07:15:02")))
                .contains(Slot.at(at("2026-01-01 07:15")));
    }

    @Test
    void anEditFromHourlyToDailyLeavesNoDataUncovered() {
        Timetable daily = bounded(intervals("@daily"), "2026-01-01", null, true);

        assertThat(dueRuns(daily, covering("2026-01-09 09:00", "2026-01-09 10:00"), at("2026-01-11")))
                .containsExactly(covering("2026-01-09 10:00", "2026-01-10"), covering("2026-01-10", "2026-01-11"));
    }

    @Test
    void aStartDateMovedLaterIsHonoured() {
        assertThat(bounded(firing("@daily"), "2026-06-01", null, true)
                        .next(Slot.at(at("2026-01-01")), at("2026-07-01")))
                .contains(Slot.at(at("2026-06-01")));
    }

    @Test
    void aStartDateLongAgoIsNotWalkedFrom() {
        Timetable everySecond = bounded(new Schedule.Every(0, Duration.ofSeconds(1), false), "0001-01-01", null, true);

        assertThat(everySecond.between(at("9000-01-01"), at("9999-01-01")).findFirst())
                .contains(Slot.at(at("9000-01-01")));
    }

    @Test
    void aMonthlyStepStaysOnTheDayThatAShortMonthLeftItOn() {
        Timetable monthly = bounded(new Schedule.Every(1, Duration.ZERO, false), "2024-01-31", null, true);
        List<Slot> runs = dueRuns(monthly, null, at("2024-04-01"));

        assertThat(runs)
                .extracting(Slot::logicalDate)
                .containsExactly(at("2024-01-31"), at("2024-02-29"), at("2024-03-29"));
        assertThat(monthly.between(at("2024-02-01"), at("2024-04-01"))).isEqualTo(runs.subList(1, 3));
    }

    @Test
    void aFiringThatCoversAPeriodIsDatedByItsStart() {
        Timetable weekToDate = in("UTC", new Schedule.Cron("@daily", false, Duration.ofDays(7)));

        assertThat(weekToDate.after(at("2026-01-01"))).contains(covering("2026-01-02", "2026-01-09"));
        assertThat(weekToDate.before(at("2026-01-02"))).contains(covering("2026-01-01", "2026-01-08"));
        assertThat(weekToDate.manual(at("2026-01-09 03:00")).dataIntervalStart())
                .isEqualTo(at("2026-01-02 03:00"));
    }

    @Test
    void onceRunsAtItsStartDateAndNeverAgain() {
        assertThat(dueRuns(bounded(new Schedule.Once(), "2020-01-01", null, false), null, at("2026-01-01")))
                .containsExactly(Slot.at(at("2020-01-01")));
    }

    @Test
    void continuousRunsAdjoinUntilTheEndDate() {
        Timetable continuous = bounded(new Schedule.Continuous(), "2026-01-01", "2026-01-05", false);
        Slot first = continuous.next(null, at("2026-01-02")).orElseThrow();

        assertThat(first).isEqualTo(covering("2026-01-01", "2026-01-02"));
        assertThat(continuous.next(first, at("2026-01-03"))).contains(covering("2026-01-02", "2026-01-03"));
        assertThat(continuous.next(first, at("2026-01-06"))).isEmpty();
    }

    @Test
    void anIntervalMustMoveForward() {
        for (Duration step : List.of(Duration.ZERO, Duration.ofHours(-1), Duration.ofSeconds(Long.MAX_VALUE))) {
            assertThatThrownBy(() -> in("UTC", new Schedule.Every(0, step, false)))
                    .isInstanceOf(BadInput.class);
        }
    }

    @Test
    void aRunIsNamedByItsLogicalDate() {
        assertThat(Timetable.runId(RunType.SCHEDULED, covering("2026-01-01", "2026-01-02")))
                .isEqualTo("scheduled__2026-01-01T00:00:00+00:00");
    }
}
