package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.run.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RetentionTest {
    private static final String DAILY = """
            etl:
              schedule: '@daily'
              start_date: 2026-06-01
              catchup: true
              tasks: {load: {operator: EmptyOperator, depends_on_past: true}}
            """;

    @RegisterExtension
    final Scene scene = new Scene("2026-06-01T00:00:00Z");

    @Test
    void historyIsKeptUnlessARetentionIsSet() {
        scene.deploy(DAILY);
        scene.pass("P399D");
        assertThat(scene.runs("etl")).hasSize(400);
    }

    @Test
    void anOldRunGoesWithAllThatBelongsToIt() {
        scene.body("load", _ -> Outcome.success("x".repeat(10_000)));
        scene.deploy(DAILY);
        scene.pass("P59DT12H");

        scene.engine.retention().set(Duration.ofDays(10));
        scene.settle();

        assertThat(scene.runIds("etl")).hasSize(10).startsWith("scheduled__2026-07-21T00:00:00+00:00");
        assertThat(scene.runtime.store().items())
                .noneMatch(item -> item.key().toString().contains("2026-06"));
        assertThat(scene.runtime.blobs().keys())
                .filteredOn(key -> key.startsWith("runs/"))
                .hasSize(10);
        scene.pass("P30D");
        assertThat(scene.runs("etl")).hasSize(10);
        assertThat(scene.started).hasSize(90).doesNotHaveDuplicates();
    }

    @Test
    void aRunTooLargeForOneMessageIsRemovedByTheNext() {
        scene.deploy(
                "etl:\n  tasks:\n    list: {operator: EmptyOperator}\n    each: {operator: FileSensor, expand: {filepath: list.output}, dependencies: [list]}\n");
        scene.succeeds("each");
        scene.body(
                "list",
                task -> Outcome.success(Collections.nCopies(task.run().runId().equals("day1") ? 4500 : 1, "x")));
        scene.trigger("etl", 1);
        scene.trigger("etl", 2);
        scene.engine.retention().set(Duration.ofDays(1));
        scene.pass("P3D");

        assertThat(scene.runIds("etl")).containsExactly("day2");
        assertThat(scene.runtime.store().items())
                .noneMatch(item -> item.key().toString().contains("day1"));
    }

    @Test
    void theRunThatAnotherWaitsOnAndTheLatestAreKept() {
        scene.body("load", task -> task.run().day().getDayOfMonth() == 3 ? Outcome.failed("broken") : Outcome.done());
        scene.deploy(DAILY + "  end_date: 2026-06-04\nrare:\n  tasks: {a: {operator: EmptyOperator}}\n");
        scene.trigger("rare", 1);
        scene.engine.retention().set(Duration.ofDays(2));
        scene.pass("P20D");

        assertThat(scene.runs("etl")).extracting(Run::state).containsExactly(RunState.FAILED, RunState.QUEUED);
        assertThat(scene.runIds("rare")).containsExactly("day1");
    }

    @Test
    void aBackfilledSlotIsKeptUntilTheScheduleHasPassedIt() {
        scene.engine.deployer().deploy(scene.load(DAILY.replace("06-01", "05-28")), Deployer.Mode.RUN_ONLY);
        Instant from = Instant.parse("2026-05-28T00:00:00Z");
        scene.engine
                .backfills()
                .start(new Backfill.Order("etl", from, scene.runtime.now(), 1, Backfill.Rerun.NONE, Map.of()));
        scene.engine.retention().set(Duration.ofDays(1));
        scene.pass("P5D");

        scene.deploy(DAILY.replace("06-01", "05-28"));

        assertThat(scene.started)
                .hasSize(10)
                .filteredOn(task -> task.startsWith("backfill"))
                .hasSize(5);
    }
}
