package io.idlewind.operators;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.api.XCom;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.Try;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Loads tasks from YAML and runs them on the real engine, in memory, for the logical date 2024-03-15T06:30Z. */
public final class TestDag {
    public static final Instant LOGICAL_DATE = Instant.parse("2024-03-15T06:30:00Z");

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Object> conf = new HashMap<>();
    private String runId = "manual";
    private String dagKeys = "";

    /** How one task ended. */
    public record Task(TaskState state, int tries, Map<String, Object> xcom, String reason, String log, String label) {
        /** Its return value. Fails the test unless it succeeded. */
        public Object result() {
            assertThat(state).as("%s%n%s", reason, log).isEqualTo(TaskState.SUCCESS);
            return xcom.get(XCom.RETURN_VALUE);
        }

        /** Why it failed. Fails the test unless it did. */
        public String failure() {
            assertThat(state).as(log).isEqualTo(TaskState.FAILED);
            return reason;
        }
    }

    /** The folder becomes the bundle. */
    public TestDag(Path folder) {
        this.folder = folder;
    }

    public TestDag file(String path, String text) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public TestDag variable(String name, String value) {
        return environment("AIRFLOW_VAR_" + name.toUpperCase(Locale.ROOT), value);
    }

    public TestDag connection(String id, String uriOrJson) {
        return environment("AIRFLOW_CONN_" + id.toUpperCase(Locale.ROOT), uriOrJson);
    }

    /** What the engine sees. Child processes inherit the JVM's own. */
    public TestDag environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public TestDag conf(String key, Object value) {
        conf.put(key, value);
        return this;
    }

    public TestDag runId(String id) {
        runId = id;
        return this;
    }

    /** Adds keys of the DAG itself. */
    public TestDag keys(String yaml) {
        dagKeys += yaml.indent(2);
        return this;
    }

    /** Runs one task, given its keys. */
    public Task runTask(String keys) {
        return run("only:\n" + keys.indent(2)).get("only");
    }

    /** Runs a DAG, given what stands under its {@code tasks}. The result is by task id, or {@code id[index]}. */
    public Map<String, Task> run(String tasks) {
        file(
                "dag.yaml",
                "test:\n  start_date: 2024-01-01\n  schedule: null\n" + dagKeys + "  tasks:\n" + tasks.indent(4));
        Loaded loaded = new DagLoader(environment, LOGICAL_DATE).load(folder);
        assertThat(loaded.hasErrors()).as(String.join("\n", loaded.report())).isFalse();
        try (MemoryRuntime runtime = new MemoryRuntime(LOGICAL_DATE, environment)) {
            runtime.engine().deployer().deploy(loaded.deployment(), Deployer.Mode.RUN_ONLY);
            Run run = runtime.run(new Trigger("test", runId, LOGICAL_DATE, conf));
            Inspector inspector = runtime.engine().inspector();
            Map<String, Task> ended = new LinkedHashMap<>();
            inspector.inDetail(run, inspector.tasks(run)).forEach(task -> {
                Try attempt = task.attempt();
                ended.put(
                        task.ref().toString(),
                        new Task(
                                task.state(),
                                task.tryNumber(),
                                inspector.xcom(attempt),
                                attempt == null ? "" : requireNonNullElse(attempt.reason(), ""),
                                attempt == null ? "" : inspector.log(attempt, 0),
                                attempt == null ? null : attempt.output().label()));
            });
            return ended;
        }
    }
}
