package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.engine.Coordinator;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.storage.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Counts work, and does not time it. */
class ScaleTest {
    @RegisterExtension
    final Scene scene = new Scene("2026-07-01T00:10:00Z");

    @Test
    void theTickReadsNothingOfDagsThatAreNotDue() {
        assertThat(readsOfAnIdleHour(10)).isEqualTo(readsOfAnIdleHour(10_000)).isEqualTo(60);
    }

    @Test
    void aLongBackfillHasOnlyAFewRunsAtATime() {
        scene.deploy(
                "etl:\n  schedule: '@hourly'\n  start_date: 2030-01-01\n  tasks: {work: {operator: EmptyOperator}}\n");
        Instant from = Instant.parse("2020-01-01T00:00:00Z");
        AtomicInteger mostUnsettled = new AtomicInteger();
        scene.body("work", _ -> {
            mostUnsettled.accumulateAndGet(
                    scene.runtime.store().due(Store.END_OF_TIME).size(), Math::max);
            return Outcome.done();
        });

        String id = scene.engine
                .backfills()
                .start(new Backfill.Order(
                        "etl", from, from.plus(Duration.ofHours(9_999)), 8, Backfill.Rerun.NONE, Map.of()));
        scene.settle();

        assertThat(scene.engine.backfills().get("etl", id).orElseThrow().progress())
                .isEqualTo(new Backfill.Progress(10_000, 10_000, 0, 0));
        assertThat(mostUnsettled).hasValueLessThan(40);
    }

    @Test
    void tenThousandSensorsWaitWithNoWorker() {
        scene.deploy("""
                etl:
                  tasks:
                    list: {decorator: airflow.sdk.task, python_callable: code.run}
                    wait: {operator: FileSensor, poke_interval: 3600, expand: {filepath: list.output}, dependencies: [list]}
                """);
        scene.body("list", _ -> Outcome.success(Collections.nCopies(10_000, "x")));
        scene.body("wait", task -> task.task().rescheduleCount() == 0 ? Outcome.notYet() : Outcome.done());

        // The runtime's one thread, which is its only worker, has come back.
        RunKey run = scene.trigger("etl", 1);
        assertThat(scene.run(run).board().census().of(Phase.SLEEPING)).isEqualTo(10_000);

        scene.pass("PT1H");
        assertThat(scene.run(run).state()).isEqualTo(RunState.SUCCESS);
        assertThat(scene.started).hasSize(1 + 2 * 10_000);
    }

    /** Requests to the store, and the entries that they return. */
    private static int readsOfAnIdleHour(int dags) {
        Scene world = new Scene("2026-07-01T00:10:00Z");
        world.deploy(IntStream.range(0, dags)
                .mapToObj(i -> "d" + i
                        + ": {schedule: '@daily', start_date: 2030-01-01, tasks: {a: {operator: EmptyOperator}}}\n")
                .collect(Collectors.joining()));
        AtomicInteger reads = new AtomicInteger();
        Ports ports = world.engine.ports();
        Store counted = Reflection.newProxy(Store.class, (_, method, arguments) -> {
            Object answer = method.invoke(ports.store(), arguments);
            reads.addAndGet(1 + (answer instanceof List<?> entries ? entries.size() : 0));
            return answer;
        });
        Coordinator coordinator = new Engine(new Ports(
                        counted, ports.queue(), ports.blobs(), ports.secrets(), null, ports.time(), ports.host()))
                .coordinator();
        for (int minute = 0; minute < 60; minute++) {
            coordinator.tick(Table.TICK);
            world.runtime.outage(Table.TICK);
        }
        return reads.get();
    }
}
