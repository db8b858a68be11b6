package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.idlewind.api.Alert;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.api.Times;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.inspect.Explanation;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulingTest {
    private static final String ONE_TASK = "  tasks: {work: {operator: EmptyOperator}}\n";

    @RegisterExtension
    final Scene scene = new Scene("2026-05-20T08:30:00Z");

    @Test
    void aRunStartsOnTheSecond() {
        scene.deploy("etl:\n  schedule: '7 9 * * *'\n  start_date: 2026-05-20\n" + ONE_TASK);
        scene.pass("PT2H");
        assertThat(scene.runs("etl")).singleElement().satisfies(run -> {
            assertThat(run.key().runId()).isEqualTo("scheduled__2026-05-20T09:07:00+00:00");
            assertThat(run.record().life().startedAt()).isEqualTo("2026-05-20T09:07:00Z");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"'0 * * * *'", "{__type__: datetime.timedelta, hours: 1}"})
    void aPauseIsNotReplayedWhenCatchUpIsOff(String schedule) {
        scene.deploy("etl:\n  schedule: " + schedule + "\n  start_date: 2026-01-01\n" + ONE_TASK);
        scene.pass("PT40M");
        int before = scene.runs("etl").size();
        scene.engine.catalog().setPaused("etl", true);
        scene.pass("PT5H");
        assertThat(scene.runs("etl")).hasSize(before);
        assertThat(scene.engine.why().dag("etl")).isEqualTo(new Explanation("etl is paused.", "unpause etl"));

        scene.engine.catalog().setPaused("etl", false);
        scene.settle();

        assertThat(scene.runs("etl").subList(before, scene.runs("etl").size()))
                .singleElement()
                .satisfies(run -> assertThat(run.key().logicalDate())
                        .as("the latest slot")
                        .isAfter("2026-05-20T13:10:00Z"));
    }

    @Test
    void aPauseHoldsBackTasksThatHaveNotStartedAndTriggeredRuns() {
        scene.deploy(
                "etl:\n  tasks:\n    a: {operator: EmptyOperator}\n    b: {operator: EmptyOperator, dependencies: [a]}\n");
        scene.body("a", _ -> {
            scene.engine.catalog().setPaused("etl", true);
            return Outcome.done();
        });
        RunKey first = scene.trigger("etl", 1);
        RunKey second = scene.trigger("etl", 2);
        scene.pass("PT1H");
        assertThat(scene.started).containsExactly("day1:a");
        assertThat(scene.why(first, "b"))
                .isEqualTo(new Explanation("b is ready, but its DAG is paused.", "unpause etl"));

        scene.succeeds("a");
        scene.engine.catalog().setPaused("etl", false);
        scene.settle();

        assertThat(List.of(scene.states(first), scene.states(second))).containsOnly("a=success/1 b=success/1");
    }

    @Test
    void aShortOutageLosesNoSlotEvenWhenCatchUpIsOff() {
        scene.deploy("etl:\n  schedule: '* * * * *'\n  start_date: 2026-05-20 08:31:00\n" + ONE_TASK);
        scene.pass("PT2M");
        scene.runtime.outage(Duration.ofMinutes(8));
        scene.settle();
        assertThat(scene.runs("etl")).hasSize(10);
    }

    @Test
    void aLongRunMakesTheScheduleSkipToItsLatestSlot() {
        scene.body(
                "work",
                task -> task.now().isBefore(Instant.parse("2026-05-20T12:10:00Z")) ? Outcome.notYet() : Outcome.done());
        scene.deploy("""
                etl:
                  schedule: '@hourly'
                  start_date: 2026-05-20 09:00:00
                  max_active_runs: 1
                  deadline: 90 minutes
                  on_deadline_callback: code.run
                  tasks: {work: {operator: FileSensor, filepath: x}}
                """);
        scene.pass("PT3H15M");
        assertThat(scene.engine.why().dag("etl").sentence())
                .contains("max_active_runs", "scheduled__2026-05-20T09:00:00+00:00");
        assertThat(scene.alerts)
                .extracting(Alert::summary)
                .containsExactly(
                        "The run scheduled__2026-05-20T09:00:00+00:00 of etl is late: it had not finished 1h 30m after it was due",
                        "The run scheduled__2026-05-20T10:00:00+00:00 of etl is late: it had not finished 1h 30m after it was due");

        scene.pass("PT30M");
        assertThat(scene.runIds("etl"))
                .containsExactly("scheduled__2026-05-20T09:00:00+00:00", "scheduled__2026-05-20T12:00:00+00:00");
    }

    @Test
    void aRestartTakesUpAScheduleThatNeverHeardOfItsRunsEnd() {
        scene.deploy("""
                etl:
                  schedule: '@daily'
                  start_date: 2026-05-19
                  catchup: true
                  max_active_runs: 1
                  tasks: {work: {operator: FileSensor, filepath: /no/such/file}}
                """);
        scene.engine.supervisor().cancel(scene.runs("etl").getFirst().key(), RunState.FAILED);
        scene.runtime.outage(Duration.ofSeconds(1));

        scene.engine.ports().queue().send(scene.engine.coordinator().unsettled());
        scene.settle();

        assertThat(scene.runs("etl")).hasSize(2);
    }

    @Test
    void aContinuousDagStartsARunWhenTheLastHasEnded() {
        scene.body(
                "work",
                task -> task.task().rescheduleCount() == 0
                        ? Outcome.checkAgainIn(Duration.ofMinutes(10))
                        : Outcome.done());
        scene.deploy(
                "etl:\n  schedule: '@continuous'\n  start_date: 2026-01-01\n  max_active_runs: 1\n  tasks: {work: {operator: FileSensor, filepath: x}}\n");
        scene.pass("PT35M");
        assertThat(scene.runs("etl"))
                .extracting(Run::state)
                .containsExactly(RunState.SUCCESS, RunState.SUCCESS, RunState.SUCCESS, RunState.RUNNING);
    }

    @Test
    void aBackfillLeavesTheSchedulesPositionAlone() {
        scene.deploy("etl:\n  schedule: '@daily'\n  start_date: 2026-06-01\n  catchup: true\n" + ONE_TASK);
        backfill("2026-02-10", "2026-02-11", Backfill.Rerun.NONE);
        scene.pass("P12DT1H");
        assertThat(scene.runIds("etl"))
                .containsExactly(
                        "backfill__2026-02-10T00:00:00+00:00",
                        "backfill__2026-02-11T00:00:00+00:00",
                        "scheduled__2026-06-01T00:00:00+00:00");
    }

    @Test
    void aBackfillKeepsTheRunsThatExistUnlessToldToRerunThem() {
        scene.body("work", task -> task.run().day().getDayOfMonth() == 19 ? Outcome.failed("broken") : Outcome.done());
        scene.deploy("etl:\n  schedule: '@daily'\n  start_date: 2026-05-18\n  catchup: true\n" + ONE_TASK);
        assertThat(backfill("2026-05-17", "2026-12-31", Backfill.Rerun.NONE))
                .isEqualTo(new Backfill.Progress(4, 1, 0, 3));

        scene.succeeds("work");
        assertThat(backfill("2026-05-17", "2026-05-20", Backfill.Rerun.FAILED))
                .isEqualTo(new Backfill.Progress(4, 1, 0, 3));
        assertThat(scene.runs("etl")).hasSize(4).extracting(Run::state).containsOnly(RunState.SUCCESS);
    }

    @Test
    void thePlanCountsPastRunsAndFromNowStartsNone() {
        Deployment deployment =
                scene.load("etl:\n  schedule: '@daily'\n  start_date: 2026-05-01\n  catchup: true\n" + ONE_TASK);
        Plan plan = scene.engine.deployer().plan(deployment).getFirst();
        assertThat(plan.overdueCount()).isEqualTo(20);
        assertThat(plan.firingNext()).isEqualTo("2026-05-21T00:00:00Z");

        scene.engine.deployer().deploy(deployment, Deployer.Mode.FROM_NOW);
        scene.pass("P1D");
        assertThat(scene.runIds("etl")).containsExactly("scheduled__2026-05-21T00:00:00+00:00");
    }

    @Test
    void assetsStartARunWhenAllHaveBeenUpdatedAndItHasADate() {
        scene.deploy("""
                orders:
                  tasks: {write: {operator: EmptyOperator, outlets: ['s3://demo/orders']}}
                users:
                  tasks: {write: {operator: EmptyOperator, outlets: ['s3://demo/users']}}
                report:
                  schedule: ['s3://demo/orders', 's3://demo/users']
                  tasks: {show: {operator: BashOperator, bash_command: 'echo part={{ ds }}'}}
                """);
        scene.trigger("orders", 1);
        scene.trigger("orders", 2);
        assertThat(scene.engine.why().dag("report").sentence())
                .isEqualTo("report is waiting for an update of s3://demo/users.");

        RunKey users = scene.trigger("users", 1);
        scene.trigger("users", 2);

        RunKey report = Iterables.getOnlyElement(scene.runs("report")).key();
        assertThat(scene.result(report, "show")).isEqualTo("part=2026-05-20");
        assertThat(scene.engine.inspector().consequences(users)).containsExactly(report);
    }

    @Property(seed = "1", tries = 40)
    void everySlotRunsExactlyOnceThroughOutagesAndClockChanges(@ForAll long seed) {
        Random random = new Random(seed);
        String zone = pick(
                random,
                "UTC",
                "Europe/Berlin",
                "America/New_York",
                "America/Santiago",
                "Australia/Lord_Howe",
                "Asia/Seoul");
        String cron = pick(random, "0", "30", "15,45") + " " + pick(random, "0", "1-3", "2", "*/5", "23,2") + " "
                + pick(random, "* * *", "* * *", "*/2 * *", "* * SUN", "L * SAT", "* * MON-FRI");
        String start = pick(
                random,
                "2026-03-05",
                "2026-03-26",
                "2026-04-02",
                "2026-09-03",
                "2026-10-01",
                "2026-10-22",
                "2026-10-29");
        Scene world = new Scene(LocalDate.parse(start).minusDays(1) + "T00:00:00Z");
        world.deploy("etl:\n  " + pick(random, "schedule", "schedule_interval") + ": '" + cron + "'\n  start_date: "
                + start + "\n  timezone: " + zone + "\n  catchup: true\n  max_active_runs: " + (1 + random.nextInt(3))
                + "\n" + ONE_TASK);
        for (int i = 0; i < 6; i++) {
            world.runtime.outage(Duration.ofSeconds(random.nextInt(200_000)));
            world.runtime.advance(Duration.ofSeconds(random.nextInt(100_000)));
        }

        Graph graph = world.engine.catalog().graph("etl");
        List<String> slots = graph.timetable()
                .between(graph.dag().schedule().start(), world.runtime.now())
                .filter(slot -> !slot.runAfter().isAfter(world.runtime.now()))
                .map(slot -> "scheduled__" + Times.format(slot.logicalDate()) + ":work")
                .toList();
        assertThat(world.started)
                .as("%s in %s", cron, zone)
                .containsExactlyInAnyOrderElementsOf(slots)
                .doesNotHaveDuplicates();
    }

    private Backfill.Progress backfill(String from, String to, Backfill.Rerun rerun) {
        Backfill.Order order = new Backfill.Order(
                "etl", Times.parse(from, ZoneOffset.UTC), Times.parse(to, ZoneOffset.UTC), 2, rerun, Map.of());
        String id = scene.engine.backfills().start(order);
        scene.settle();
        Backfill backfill = scene.engine.backfills().get("etl", id).orElseThrow();
        assertThat(backfill.hasEnded()).isTrue();
        return backfill.progress();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
