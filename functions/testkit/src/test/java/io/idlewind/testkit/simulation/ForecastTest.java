package io.idlewind.testkit.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteSource;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.api.TriggerRule;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.storage.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Estimates how the real engine would fare on AWS, and prints it. The clock is virtual, so the figures never vary. */
class ForecastTest {
    private static final Instant MIDNIGHT = Instant.parse("2030-01-01T00:00:00Z");
    private static final Schedule AT_MIDNIGHT = new Schedule(
            new Schedule.Cron("@daily", false, Duration.ZERO), ZoneOffset.UTC, MIDNIGHT, null, false, null, null);

    private final Stage stage = new Stage(MIDNIGHT.minusSeconds(600));
    private final Region region = new Region(stage);
    private final Engine engine = new Engine(region.ports(), _ -> Optional.of(_ -> Outcome.done()));

    @Test
    void aChain() {
        List<Role> chain = IntStream.range(0, 100)
                .mapToObj(i -> role(i, i == 0 ? List.of() : List.of("t" + (i - 1))))
                .toList();
        assertThat(writeUnitsPerTask("a chain of 100", 1, chain)).isLessThan(3.3);
    }

    @Test
    void aWideFanOut() {
        List<Role> roles = new ArrayList<>(List.of(role(0, List.of())));
        IntStream.rangeClosed(1, 10_000).forEach(i -> roles.add(role(i, List.of("t0"))));
        roles.add(role(roles.size(), roles.stream().skip(1).map(Role::id).toList()));
        assertThat(writeUnitsPerTask("a fan-out of 10,000", 1, roles)).isLessThan(4);
    }

    @Test
    void aThousandDagsDueAtOnce() {
        List<Role> chain = IntStream.range(0, 5)
                .mapToObj(i -> role(i, i == 0 ? List.of() : List.of("t" + (i - 1))))
                .toList();
        assertThat(writeUnitsPerTask("1,000 DAGs of 5 tasks", 1000, chain)).isLessThan(6.5);
    }

    private double writeUnitsPerTask(String name, int dags, List<Role> roles) {
        List<Script> scripts = IntStream.range(0, dags)
                .mapToObj(i -> new Script("dag" + i, roles, AT_MIDNIGHT, 16, null, false, false))
                .toList();
        List<Run> runs = new ArrayList<>();
        region.deliver = batch -> {
            if (batch.getFirst().lane() == Envelope.Lane.WORKER) {
                engine.worker().handle(batch.getFirst(), stage.now().plus(Duration.ofMinutes(15)));
            } else {
                engine.coordinator().handle(batch);
            }
        };
        stage.after(
                Duration.ZERO,
                () -> engine.deployer()
                        .deploy(
                                new Deployment(
                                        scripts.stream()
                                                .map(script -> script.definition(0))
                                                .toList(),
                                        new Bundle("empty", ByteSource.empty())),
                                Deployer.Mode.WITH_PAST));
        stage.after(Duration.ofSeconds(570), () -> {
            region.writeUnits = 0;
            engine.coordinator().tick(Table.TICK);
        });
        stage.after(
                Duration.ofHours(1),
                () -> scripts.forEach(script -> runs.addAll(engine.runs().latest(script.id(), null, 2))));
        stage.play();

        assertThat(runs).hasSize(dags).extracting(Run::state).containsOnly(RunState.SUCCESS);
        Instant end = runs.stream()
                .map(run -> run.record().life().endedAt())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        double perTask = (double) region.writeUnits / (dags * roles.size());
        System.out.printf(
                Locale.ROOT,
                "%s: done %.1f s after it was due, at %.2f write units a task%n",
                name,
                Duration.between(MIDNIGHT, end).toMillis() / 1000.0,
                perTask);
        return perTask;
    }

    private static Role role(int index, List<String> upstream) {
        return new Role(
                "t" + index,
                upstream,
                TriggerRule.ALL_SUCCESS,
                TaskDefinition.Kind.PLAIN,
                -1,
                null,
                false,
                null,
                List.of(TaskState.SUCCESS),
                0,
                0,
                1,
                0,
                0,
                null);
    }
}
