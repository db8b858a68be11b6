package io.idlewind.operators;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.api.Times;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** DAGs on the real engine with their schedules running, for tests in which time passes. Times are in UTC. */
public final class DeployedDags implements AutoCloseable {
    private final MemoryRuntime runtime;

    public DeployedDags(Path folder, String now, String yaml) throws IOException {
        Files.writeString(folder.resolve("dags.yaml"), yaml);
        Loaded loaded = new DagLoader(Map.of(), at(now)).load(folder);
        assertThat(loaded.hasErrors()).as(String.join("\n", loaded.report())).isFalse();
        runtime = new MemoryRuntime(at(now), Map.of());
        runtime.engine().deployer().deploy(loaded.deployment(), Deployer.Mode.WITH_PAST);
    }

    public static Instant at(String time) {
        return Times.parse(time, ZoneOffset.UTC);
    }

    public MemoryRuntime runtime() {
        return runtime;
    }

    /** Triggers a run, and lets time pass until it has ended. */
    public Run run(String dagId, String logicalDate) {
        return runtime.run(new Trigger(dagId, null, at(logicalDate), Map.of()));
    }

    public void advanceTo(String time) {
        runtime.advance(Duration.between(runtime.now(), at(time)));
    }

    /** Oldest first. */
    public List<Run> runs(String dagId) {
        return runtime.engine().runs().between(dagId, null, null, Integer.MAX_VALUE);
    }

    public TaskView task(Run run, String taskId) {
        Inspector inspector = runtime.engine().inspector();
        return inspector
                .inDetail(run, inspector.tasks(run))
                .filter(task -> task.ref().toString().equals(taskId))
                .findFirst()
                .orElseThrow();
    }

    /** The ids of the run's tasks that are in the state. */
    public List<String> tasksIn(TaskState state, Run run) {
        return runtime.engine()
                .inspector()
                .tasks(run)
                .filter(task -> task.state() == state)
                .map(task -> task.ref().toString())
                .toList();
    }

    @Override
    public void close() {
        runtime.close();
    }
}
