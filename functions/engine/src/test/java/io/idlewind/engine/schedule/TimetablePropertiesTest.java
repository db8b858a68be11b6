package io.idlewind.engine.schedule;

import static io.idlewind.engine.schedule.Timetables.at;
import static io.idlewind.engine.schedule.Timetables.dueRuns;
import static io.idlewind.engine.schedule.Timetables.firing;
import static io.idlewind.engine.schedule.Timetables.in;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TimetablePropertiesTest {
    /** Changes of an hour, half an hour and two hours, at midnight, and the day that Samoa left out in 2011. */
    private static final List<String> ZONES = List.of(
            "America/New_York",
            "Europe/Berlin",
            "America/Santiago",
            "America/Havana",
            "America/Sao_Paulo",
            "Australia/Lord_Howe",
            "Antarctica/Troll",
            "Pacific/Apia",
            "Pacific/Chatham");

    /** A cron expression in a zone, over the days around one of its clock changes. */
    record Case(CronModel cron, ZoneId zone, Instant from, Instant to, long seed) {
        NavigableSet<Instant> firings() {
            return cron.firings(zone, from, to);
        }

        Timetable timetable(boolean dataIntervals, boolean catchup) {
            return Timetable.of(new Schedule(
                    new Schedule.Cron(cron.text(), dataIntervals, Duration.ZERO),
                    zone,
                    from,
                    null,
                    catchup,
                    null,
                    null));
        }

        /** The times at which a scheduler with outages is up. */
        List<Instant> wakeUps() {
            return new SplittableRandom(seed)
                    .longs(12, from.getEpochSecond(), to.getEpochSecond())
                    .sorted()
                    .mapToObj(Instant::ofEpochSecond)
                    .toList();
        }
    }

    @Provide
    Arbitrary<Case> cases() {
        return Arbitraries.randomValue(random -> {
            ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
            Instant some = at("2011-09-01").plus(Duration.ofDays(random.nextInt(1100)));
            Instant change = zone.getRules().nextTransition(some).getInstant();
            Instant from = change.minusSeconds(random.nextInt(-3600, 2 * 86_400));
            return new Case(CronModel.random(random), zone, from, change.plus(Duration.ofDays(2)), random.nextLong());
        });
    }

    @Property(tries = 600, seed = "1")
    void firesWhenTheModelDoesInBothDirections(@ForAll("cases") Case given) {
        NavigableSet<Instant> firings = given.firings();
        Timetable timetable = given.timetable(false, true);

        assertThat(timetable
                        .between(given.from(), given.to())
                        .map(Slot::logicalDate)
                        .toList())
                .isEqualTo(List.copyOf(firings));
        for (Instant time : Iterables.concat(given.wakeUps(), Iterables.limit(firings, 20))) {
            assertThat(timetable.before(time).map(Slot::logicalDate).filter(date -> !date.isBefore(given.from())))
                    .isEqualTo(Optional.ofNullable(firings.lower(time)));
        }
    }

    @Property(tries = 200, seed = "2")
    void withCatchUpEverySlotRunsOnceWhateverTheOutages(@ForAll("cases") Case given, @ForAll boolean dataIntervals) {
        Timetable timetable = given.timetable(dataIntervals, true);
        List<Slot> made = new ArrayList<>();
        given.wakeUps().forEach(now -> made.addAll(dueRuns(timetable, Iterables.getLast(made, null), now)));

        List<Instant> passed = List.copyOf(given.firings().headSet(Iterables.getLast(given.wakeUps()), true));
        int lag = dataIntervals ? 1 : 0;
        assertThat(made)
                .isEqualTo(IntStream.range(lag, passed.size())
                        .mapToObj(i -> new Slot(passed.get(i - lag), passed.get(i - lag), passed.get(i), passed.get(i)))
                        .toList());
    }

    @Property(tries = 200, seed = "3")
    void withoutCatchUpEachWakeUpMakesOnlyTheLatestRun(@ForAll("cases") Case given, @ForAll boolean dataIntervals) {
        Timetable timetable = given.timetable(dataIntervals, false);
        List<Slot> made = new ArrayList<>();
        given.wakeUps().forEach(now -> made.addAll(dueRuns(timetable, Iterables.getLast(made, null), now)));

        NavigableSet<Instant> firings = given.firings();
        assertThat(made)
                .extracting(Slot::runAfter)
                .isEqualTo(given.wakeUps().stream()
                        .flatMap(now -> Stream.ofNullable(firings.floor(now)))
                        .filter(firing -> !dataIntervals || firings.lower(firing) != null)
                        .distinct()
                        .toList());
    }

    @Property(tries = 300, seed = "4")
    void noEditEverLeadsBackInTime(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Instant now = at("2026-01-31");
        Slot last = Slot.at(now);
        for (int edit = 0; edit < 10; edit++) {
            Duration length = Duration.ofMinutes(random.nextInt(1, 3000));
            Schedule.Timing timing = switch (random.nextInt(5)) {
                case 0 -> new Schedule.Continuous();
                case 1 -> new Schedule.Every(random.nextInt(2), length, random.nextBoolean());
                case 2 -> new Schedule.Cron(CronModel.random(random).text(), false, length);
                default -> new Schedule.Cron(CronModel.random(random).text(), random.nextBoolean(), Duration.ZERO);
            };
            Slot next = Timetables.bounded(timing, "2026-01-01", null, random.nextBoolean())
                    .next(last, now)
                    .orElseThrow();

            assertThat(next.logicalDate()).isAfter(last.logicalDate());
            assertThat(next.runAfter()).isAfter(last.runAfter());
            last = next;
            now = next.runAfter().plus(length.multipliedBy(random.nextInt(3)));
        }
    }

    @Provide
    Arbitrary<String> cronLikeText() {
        Arbitrary<String> junk = Arbitraries.of(
                        "*",
                        "?",
                        ",",
                        "-",
                        "/",
                        "#",
                        "L",
                        "W",
                        "0",
                        "1",
                        "2",
                        "7",
                        "31",
                        "99999999999",
                        "mon",
                        "FEB",
                        "@",
                        " ",
                        "٣",
                        "%")
                .list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
        return Arbitraries.oneOf(Arbitraries.of("*", "2"), Arbitraries.just("*"), junk)
                .list()
                .ofSize(5)
                .map(fields -> String.join(" ", fields));
    }

    @Property(tries = 4000, seed = "5")
    void anyTextIsRefusedOrFires(@ForAll("cronLikeText") String text) {
        Timetable timetable;
        try {
            timetable = in("Europe/Berlin", firing(text));
        } catch (BadInput e) {
            assertThat(e).hasMessageStartingWith("schedule '").message().doesNotContain("For input string");
            return;
        }
        Instant date = timetable.after(at("2026-01-01")).orElseThrow().logicalDate();
        assertThat(timetable.before(date.plusSeconds(1))).contains(Slot.at(date));
        assertThat(timetable.inWords()).endsWith(", Europe/Berlin");
    }
}
