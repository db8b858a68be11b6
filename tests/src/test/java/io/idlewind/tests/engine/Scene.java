package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteSource;
import io.idlewind.api.Alert;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.XCom;
import io.idlewind.engine.Engine;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.inspect.Explanation;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The engine on a virtual clock, with DAGs from YAML and task bodies from the test. */
final class Scene implements AfterEachCallback {
    private final Map<String, Operator<?>> bodies = new HashMap<>();

    final List<Alert> alerts = new ArrayList<>();
    final List<String> started = new ArrayList<>();
    final MemoryRuntime runtime;
    final Engine engine;
    Operator<?> callback = _ -> Outcome.done();

    Scene(String start) {
        runtime = new MemoryRuntime(Instant.parse(start), Map.of(), this::standIn);
        engine = runtime.engine();
    }

    Deployment load(String yaml) {
        try {
            Path folder = Files.createTempDirectory("scene");
            Files.writeString(folder.resolve("dag.yaml"), yaml);
            Files.writeString(folder.resolve("code.py"), "def run(**context): pass\n");
            Loaded loaded = new DagLoader(Map.of(), runtime.now()).load(folder);
            assertThat(loaded.hasErrors()).as("%s", loaded.report()).isFalse();
            Bundle bundle = loaded.deployment().bundle();
            Deployment deployment = new Deployment(
                    loaded.deployment().dags(),
                    new Bundle(bundle.hash(), ByteSource.wrap(bundle.zip().read())));
            Bundles.remove(folder);
            return deployment;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void deploy(String yaml) {
        engine.deployer().deploy(load(yaml), Deployer.Mode.WITH_PAST);
        settle();
    }

    void body(String taskId, Operator<?> body) {
        bodies.put(taskId, body);
    }

    void fails(String taskId) {
        body(taskId, _ -> Outcome.failed("broken"));
    }

    void succeeds(String taskId) {
        body(taskId, _ -> Outcome.done());
    }

    /** Starts a run dated a day in June 2026, and does all that is due now. */
    RunKey trigger(String dagId, int day) {
        Instant date = Instant.parse("2026-06-01T00:00:00Z").plus(Duration.ofDays(day - 1));
        RunKey run = engine.triggers()
                .fire(new Trigger(dagId, "day" + day, date, Map.of()), "request" + day)
                .run();
        settle();
        return run;
    }

    void clear(RunKey run, boolean downstream, String... tasks) {
        engine.supervisor().edit(run, new Edit.Clear(new Selection(List.of(tasks), downstream, false, false), null));
    }

    void settle() {
        runtime.advance(Duration.ZERO);
    }

    void pass(String isoDuration) {
        runtime.advance(Duration.parse(isoDuration));
    }

    Run run(RunKey key) {
        return engine.inspector().run(key);
    }

    List<Run> runs(String dagId) {
        return engine.runs().between(dagId, null, null, Integer.MAX_VALUE);
    }

    List<String> runIds(String dagId) {
        return runs(dagId).stream().map(run -> run.key().runId()).toList();
    }

    /** Such as {@code a=success/1 b=skipped/0}, in order of name. */
    String states(RunKey key) {
        Run run = run(key);
        return engine.inspector()
                .inDetail(run, engine.inspector().tasks(run))
                .map(task -> task.ref() + "=" + task.state() + "/" + task.tryNumber())
                .sorted()
                .collect(Collectors.joining(" "));
    }

    TaskView task(RunKey run, String task) {
        return engine.inspector().task(run(run), TaskRef.parse(task));
    }

    Object result(RunKey run, String task) {
        return engine.inspector().xcom(task(run, task).attempt()).get(XCom.RETURN_VALUE);
    }

    Explanation why(RunKey run, String task) {
        return engine.why().task(run(run), TaskRef.parse(task));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        runtime.close();
    }

    private Optional<Operator<?>> standIn(TaskContext task) {
        if (task.alert().isPresent()) {
            alerts.add(task.alert().get());
            return Optional.of(callback);
        }
        started.add(task.run().runId() + ":"
                + new TaskRef(task.task().id(), task.task().mapIndex()));
        return Optional.ofNullable(bodies.get(task.task().id()));
    }
}
