package io.idlewind.api;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that a step of a task can see and do. It is valid until the step returns. */
public interface TaskContext {
    DagInfo dag();

    RunInfo run();

    /** Of the DAG's successful runs, the one with the latest logical date before this run's. */
    Optional<PastRun> previousSuccess();

    TaskInfo task();

    /** What the run is for: {@code run().logicalDate()}. */
    default Instant logicalDate() {
        return run().logicalDate();
    }

    /** The DAG's and the task's {@code params}, overridden by the run's conf. */
    Map<String, Object> params();

    /** The engine's time, which is virtual in tests. */
    Instant now();

    XCom xcom();

    TaskLog log();

    /** An {@code idlewind} command for a message to suggest: quoted for a shell, and naming the stack if on one. */
    String command(String... words);

    /** The command that prints this task's log. It stands in for Airflow's {@code log_url}, which alerts often quote. */
    default String logCommand() {
        String instance = task().id() + (task().mapIndex() < 0 ? "" : "[" + task().mapIndex() + "]");
        return command("logs", run().dagId(), run().runId(), instance);
    }

    /** A plain JSON value as text that is fit for the log: cut short, with secrets and sensitive keys masked. */
    String preview(@Nullable Object value);

    /** Gives the task's {@code map_index_template} one more name, whose value is plain JSON. */
    void offerToLabel(String name, @Nullable Object value);

    /** A variable's value. One with a sensitive name is masked in the log from here on. */
    Optional<String> variable(String name);

    /** A connection. Its password and sensitive extras are masked in the log from here on. */
    Optional<Connection> findConnection(String id);

    default Connection connection(String id) {
        return findConnection(id)
                .orElseThrow(() -> new TaskFailure("there is no connection '" + id + "'; add it with `"
                        + command("connections", "add", id) + "`, or set AIRFLOW_CONN_" + id.toUpperCase(Locale.ROOT)));
    }

    /**
     * Opens a hook, which is closed with the step if it is {@link AutoCloseable}.
     *
     * @param type an interface that a {@link Library} implements, or your own class. The class has a public
     *     constructor that takes the {@code TaskContext} and the connection's id.
     */
    <H> H hook(Class<H> type, String connectionId);

    /** An empty folder, removed after the step. */
    Path scratch();

    /** The other DAGs of this installation. */
    Dags dags();

    /** What happened, when this operator is running as a callback. */
    Optional<Alert> alert();
}
