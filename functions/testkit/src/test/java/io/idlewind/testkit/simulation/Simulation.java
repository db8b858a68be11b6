package io.idlewind.testkit.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteSource;
import io.idlewind.api.RunState;
import io.idlewind.api.Times;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Selection;
import io.idlewind.engine.storage.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One life of a stack, decided by a seed: random DAGs and users, a spell of faults, then calm until all is done. */
public final class Simulation {
    static final String CONSUMER = "consumer";

    private static final String LEDGER = "ledger";
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final Duration STORM = Duration.ofMinutes(20);
    private static final Duration PATIENCE = Duration.ofHours(24);
    private static final Duration SLOT = Duration.ofMinutes(5);

    private final Random random;
    private final Stage stage = new Stage(START);
    private final Map<String, Script> scripts = new TreeMap<>();
    private final Cloud cloud;
    private final Referee referee;
    private final Engine engine;
    private final Weather weather;
    private int errands;

    Simulation(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        weather = Weather.random(random);
        cloud = new Cloud(stage, random);
        int poolSize = 1 + random.nextInt(3);
        referee = new Referee(scripts, poolSize, cloud);
        engine = new Engine(cloud.ports(), new Cast(scripts, cloud, referee));
        cloud.deliver = this::handle;

        Schedule onAsset = new Schedule(
                null,
                ZoneOffset.UTC,
                null,
                null,
                false,
                new Schedule.AssetCondition(true, List.of(Script.ASSET), List.of()),
                null);
        scripts.put("main", Script.random("main", random, poolSize));
        scripts.put(CONSUMER, Script.steady(CONSUMER, onAsset, random, false));
        if (random.nextInt(3) == 0) {
            planSchedule();
        }
        planUsers();
        stage.after(
                Duration.ZERO,
                () -> cloud.invoke(() -> {
                    engine.limiter().resize(Claim.POOLS + Script.POOL, poolSize, null);
                    deploy(0);
                    cloud.weather = weather;
                }));
        stage.after(Duration.ofSeconds(1L + random.nextInt(60)), this::tick);
        stage.after(STORM, () -> cloud.weather = Weather.FAIR);
    }

    /** Runs a range of seeds: {@code FIRST COUNT}. The exit status is 1 if a promise is broken. */
    public static void main(String[] arguments) {
        long first = Long.parseLong(arguments[0]);
        long count = Long.parseLong(arguments[1]);
        for (long seed = first; seed < first + count; seed++) {
            List<String> breaches = new Simulation(seed).play();
            if (!breaches.isEmpty()) {
                System.out.println("seed " + seed + ": " + breaches.getFirst());
                System.exit(1);
            }
        }
        System.out.println(count + " seeds passed");
    }

    /** Returns the broken promises. */
    List<String> play() {
        stage.play();
        return referee.verdict(weather);
    }

    /** All that is stored, which two plays of one seed must agree on. */
    List<String> remains() {
        return cloud.store.items().stream().map(Item::toString).sorted().toList();
    }

    private void planSchedule() {
        int slots = 1 + random.nextInt(4);
        int backfilled = random.nextInt(3);
        Instant first = START.minus(SLOT.multipliedBy(random.nextInt(2)));
        Schedule.Timing timing = new Schedule.Cron("*/5 * * * *", false, Duration.ZERO);
        Schedule schedule = new Schedule(
                timing, ZoneOffset.UTC, first, first.plus(SLOT.multipliedBy(slots - 1L)), true, null, null);
        scripts.put(LEDGER, Script.steady(LEDGER, schedule, random, random.nextBoolean()));
        for (int i = -backfilled; i < slots; i++) {
            expect(LEDGER, (i < 0 ? "backfill__" : "scheduled__") + Times.format(first.plus(SLOT.multipliedBy(i))));
        }
        if (backfilled > 0) {
            Backfill.Order order = new Backfill.Order(
                    LEDGER,
                    first.minus(SLOT.multipliedBy(backfilled)),
                    first.minus(SLOT),
                    1 + random.nextInt(2),
                    Backfill.Rerun.NONE,
                    Map.of());
            insist(someTime(), () -> engine.backfills().start(order));
        }
    }

    private void planUsers() {
        for (int i = random.nextInt(3); i >= 0; i--) {
            String runId = "run" + i;
            expect("main", runId);
            Duration when = Duration.ofMillis(10_000L + random.nextInt(random.nextBoolean() ? 100 : 200_000));
            for (int copy = random.nextInt(2); copy >= 0; copy--) {
                insist(when, () -> engine.triggers().fire(new Trigger("main", runId, null, Map.of()), runId));
            }
        }
        for (int i = random.nextInt(4); i > 0; i--) {
            int version = i;
            switch (random.nextInt(6)) {
                case 0 -> insist(someTime(), () -> deploy(version));
                case 1 ->
                    intervene(run -> {
                        referee.cancelled.add(run);
                        engine.supervisor().cancel(run, RunState.FAILED);
                    });
                case 2 -> planPause();
                default -> planClear();
            }
        }
    }

    private void planPause() {
        Duration length = Duration.ofSeconds(random.nextInt(300));
        insist(someTime(), () -> {
            try {
                engine.catalog().setPaused("main", true);
            } finally {
                insist(length, () -> engine.catalog().setPaused("main", false));
            }
        });
    }

    private void planClear() {
        int task = random.nextInt(100);
        boolean toNewest = random.nextInt(4) == 0;
        intervene(run -> {
            List<Role> roles = scripts.get(run.dagId()).roles();
            Selection selection =
                    new Selection(List.of(roles.get(task % roles.size()).id()), true, false, false);
            referee.cleared.add(run);
            if (toNewest) {
                referee.migrated.add(run);
            }
            try {
                engine.supervisor()
                        .edit(
                                run,
                                new Edit.Clear(
                                        toNewest ? Selection.ALL : selection,
                                        toNewest ? engine.catalog().graph(run.dagId()) : null));
            } catch (BadInput beingStopped) {
                assertThat(referee.cancelled).contains(run);
            }
        });
    }

    /** Picks a run when the time comes, and keeps at it until the command goes through. */
    private void intervene(Consumer<RunKey> command) {
        errands++;
        stage.after(someTime(), () -> {
            errands--;
            List<RunKey> runs = referee.runs().stream()
                    .filter(run -> run.dagId().equals("main"))
                    .toList();
            if (!runs.isEmpty()) {
                RunKey run = runs.get(random.nextInt(runs.size()));
                insist(Duration.ZERO, () -> command.accept(run));
            }
        });
    }

    private void insist(Duration delay, Runnable command) {
        errands++;
        stage.after(delay, () -> {
            if (!cloud.invoke(command)) {
                insist(Duration.ofSeconds(1L + random.nextInt(100)), command);
            }
            errands--;
        });
    }

    private void deploy(int version) {
        List<DagDefinition> dags = scripts.values().stream()
                .map(script -> script.definition(version))
                .toList();
        engine.deployer()
                .deploy(new Deployment(dags, new Bundle("empty", ByteSource.empty())), Deployer.Mode.WITH_PAST);
    }

    private void tick() {
        boolean calm = stage.now().isAfter(START.plus(STORM));
        boolean done = calm
                && errands == 0
                && cloud.isIdle()
                && cloud.store.nextDueAfter(Instant.EPOCH).isEmpty();
        if (done || stage.now().isAfter(START.plus(PATIENCE))) {
            cloud.purge();
            cloud.deliver = _ -> {};
            return;
        }
        stage.after(Table.TICK, this::tick);
        if (cloud.chance(cloud.weather.purge())) {
            cloud.purge();
        }
        if (!cloud.chance(cloud.weather.drop())) {
            cloud.invoke(() -> engine.coordinator().tick(Table.TICK));
        }
    }

    private void handle(List<Envelope> batch) {
        List<Envelope> failed = new ArrayList<>();
        boolean completed = cloud.invoke(() -> {
            if (batch.getFirst().lane() == Envelope.Lane.WORKER) {
                engine.worker().handle(batch.getFirst(), cloud.now().plus(Duration.ofMinutes(15)));
            } else {
                failed.addAll(engine.coordinator().handle(batch));
            }
        });
        cloud.redeliver(completed ? failed : batch);
    }

    private void expect(String dagId, String runId) {
        referee.expectedRuns.computeIfAbsent(dagId, _ -> new TreeSet<>()).add(runId);
    }

    private Duration someTime() {
        return Duration.ofMillis(10_000L + random.nextInt(random.nextBoolean() ? 2000 : 400_000));
    }
}
