package io.idlewind.testkit.simulation;

import com.google.common.collect.Maps;
import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.tries.Try;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Holds the engine to its promises, as things happen and once all is quiet. */
final class Referee {
    private record Body(TryKey key, int step) {}

    private final Map<String, Script> scripts;
    private final int poolSize;
    private final Cloud cloud;
    private final Engine onlooker;
    private final List<String> breaches = new ArrayList<>();
    private final Set<Body> begun = new HashSet<>();
    private final Set<Body> working = new HashSet<>();
    private final Map<RunKey, RunState> runStates = new LinkedHashMap<>();
    private final Map<RunKey, Set<String>> versionsSeen = new HashMap<>();
    private final Map<TryKey, String> jobTokens = new HashMap<>();
    private final Set<Object> alerted = new HashSet<>();
    private final Set<Key> failedTries = new HashSet<>();
    private int assetUpdates;

    final Set<RunKey> cancelled = new HashSet<>();
    final Set<RunKey> cleared = new HashSet<>();
    final Set<RunKey> migrated = new HashSet<>();
    final Map<String, Set<String>> expectedRuns = new TreeMap<>();

    Referee(Map<String, Script> scripts, int poolSize, Cloud cloud) {
        this.scripts = scripts;
        this.poolSize = poolSize;
        this.cloud = cloud;
        onlooker = new Engine(cloud.gallery());
        cloud.onWrite = this::written;
    }

    List<RunKey> runs() {
        return List.copyOf(runStates.keySet());
    }

    void begins(TryKey key, int step, String version) {
        require(begun.add(new Body(key, step)), () -> "step " + step + " of " + key + " started twice");
        versionsSeen.computeIfAbsent(key.run(), _ -> new HashSet<>()).add(version);
        working.add(new Body(key, step));
        // A worker that has lost its lease may go on for a while, and no longer counts.
        List<TryKey> live =
                working.stream().filter(this::holdsItsTry).map(Body::key).toList();
        Script script = scripts.get(key.run().dagId());
        Role role = script.role(key.task().id());
        int slots = live.stream().mapToInt(other -> roleOf(other).poolSlots()).sum();
        require(slots <= poolSize, () -> "the pool of " + poolSize + " is exceeded by " + live);
        requireAtMost(
                role.maxPerDag(),
                live.stream()
                        .filter(other -> other.run().dagId().equals(script.id())
                                && other.task().id().equals(role.id())));
        requireAtMost(
                script.maxTasks(), live.stream().filter(other -> other.run().equals(key.run())));
    }

    void ends(TryKey key, int step) {
        working.remove(new Body(key, step));
    }

    void startsJob(TryKey key, String token) {
        require(jobTokens.computeIfAbsent(key, _ -> token).equals(token), () -> key + " started two jobs");
    }

    void alerted(TryKey key, boolean wholeRun) {
        alerted.add(wholeRun ? key.run() : key.address());
    }

    /** What went wrong, if anything did. */
    List<String> verdict(Weather weather) {
        breaches.addAll(cloud.unexpected);
        runStates.keySet().forEach(key -> judge(onlooker.inspector().run(key), weather));
        expectedRuns.forEach((dagId, ids) -> {
            List<String> found = runs().stream()
                    .filter(run -> run.dagId().equals(dagId))
                    .map(RunKey::runId)
                    .sorted()
                    .toList();
            require(
                    found.equals(List.copyOf(new TreeSet<>(ids))),
                    () -> dagId + " should have the runs " + ids + " and has " + found);
        });
        failedTries.forEach(key -> require(alerted.contains(key), () -> "nobody was told that " + key + " failed"));
        long consumed = runs().stream()
                .filter(run -> run.dagId().equals(Simulation.CONSUMER))
                .count();
        require(
                consumed <= assetUpdates && (consumed > 0) == (assetUpdates > 0),
                () -> assetUpdates + " asset updates gave " + consumed + " runs");
        require(onlooker.assets().updatedFor(Simulation.CONSUMER).isEmpty(), () -> "an asset update started no run");
        List<Store.Due> due = cloud.store.due(Instant.parse("9000-01-01T00:00:00Z"));
        require(
                due.isEmpty(),
                () -> "these never settled: "
                        + due.stream()
                                .map(item -> cloud.store.get(item.key()).orElseThrow())
                                .toList());
        return breaches;
    }

    private void written(Optional<Item> old, Item item) {
        String partition = item.key().partition();
        if (partition.startsWith("try/")) {
            require(
                    old.isEmpty()
                            || !Json.read(old.get().body(), Try.class).status().hasEnded(),
                    () -> item.key() + " changed after it had ended");
            Try attempt = Json.read(item.body(), Try.class);
            if (attempt.status() == TryStatus.FAILED) {
                failedTries.add(item.key());
            }
            String[] names = partition.split("[/\\[]", -1);
            assetUpdates += attempt.status() == TryStatus.SUCCESS
                            && scripts.get(names[1]).producesAsset()
                            && names[3].equals("t1")
                    ? 1
                    : 0;
        } else if (partition.startsWith(RunKey.KIND)) {
            RunKey key = RunKey.at(item.key());
            runStates.put(key, Json.read(item.body(), RunRecord.class).life().state());
            requireAtMost(
                    scripts.get(key.dagId()).maxRuns(),
                    runStates.keySet().stream()
                            .filter(run -> run.dagId().equals(key.dagId()) && runStates.get(run) == RunState.RUNNING));
        }
    }

    private void judge(Run run, Weather weather) {
        RunKey key = run.key();
        Map<TaskRef, TaskView> tasks = new LinkedHashMap<>();
        onlooker.inspector()
                .inDetail(run, onlooker.inspector().tasks(run))
                .forEach(task -> tasks.put(task.ref(), task));
        Map<TaskRef, TaskState> states = Maps.transformValues(tasks, TaskView::state);
        if (!run.state().isFinal() || !states.values().stream().allMatch(TaskState::isFinal)) {
            breaches.add(key + " stalled as " + run.state() + " with " + states);
            return;
        }
        String event = run.state() == RunState.FAILED ? "Run Failed" : "Run Succeeded";
        String subject = "\"dag_id\":\"" + key.dagId() + "\",\"run_id\":\"" + key.runId() + "\"";
        require(
                cloud.events.stream().anyMatch(text -> text.startsWith(event) && text.contains(subject)),
                () -> "no event told of " + key);
        require(
                run.state() != RunState.FAILED || alerted.contains(key),
                () -> "nobody was told that " + key + " failed");
        require(
                migrated.contains(key)
                        || versionsSeen.getOrDefault(key, Set.of()).size() <= 1,
                () -> key + " changed its definition");
        if (cancelled.contains(key)) {
            return;
        }
        Script script = scripts.get(key.dagId());
        Model model = new Model(script, ref -> ending(key, script.role(ref.id()), ref, tasks.get(ref), weather));
        require(
                model.states().equals(states),
                () -> key + " ended as " + states + " and should have as " + model.states());
        require(model.runState() == run.state(), () -> key + " ended " + run.state());
    }

    /** A task ends as scripted, unless its last allowed try lost its worker. */
    private TaskState ending(RunKey run, Role role, TaskRef ref, TaskView task, Weather weather) {
        TaskState fate = role.fate(ref.mapIndex());
        if (task == null || task.attempt() == null) {
            breaches.add(run + " never ran " + ref);
            return fate;
        }
        Try last = task.attempt();
        int attempts = last.history().attempt();
        if (last.status() == TryStatus.FAILED && !"as scripted".equals(last.reason())) {
            require(
                    weather.losesWorkers() && attempts > role.retries(),
                    () -> run + " " + ref + " failed early: " + last);
            return TaskState.FAILED;
        }
        require(
                Objects.equals(onlooker.inspector().xcom(last).get("try"), task.tryNumber()),
                () -> run + " " + ref + " shows another try's XCom");
        int needed = 1 + (fate == TaskState.FAILED ? role.retries() : role.flakes());
        require(
                weather.losesWorkers() ? attempts >= needed : attempts == needed,
                () -> run + " " + ref + " took " + attempts + " attempts, not " + needed);
        require(cleared.contains(run) || attempts == task.tryNumber(), () -> run + " " + ref + " skipped a try number");
        return fate;
    }

    private boolean holdsItsTry(Body body) {
        return onlooker.inspector()
                .attempt(body.key())
                .filter(attempt -> attempt.status() == TryStatus.RUNNING && attempt.step() == body.step())
                .isPresent();
    }

    private Role roleOf(TryKey key) {
        return scripts.get(key.run().dagId()).role(key.task().id());
    }

    private void requireAtMost(Integer limit, Stream<?> holders) {
        List<?> all = limit == null ? List.of() : holders.toList();
        require(limit == null || all.size() <= limit, () -> "a limit of " + limit + " is exceeded by " + all);
    }

    private void require(boolean holds, Supplier<String> breach) {
        if (!holds) {
            breaches.add(breach.get());
        }
    }
}
