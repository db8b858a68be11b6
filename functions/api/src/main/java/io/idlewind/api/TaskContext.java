package io.idlewind.api;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** All that a step of a task can see and do. It is valid until the step returns. */
public interface TaskContext {
    DagInfo dag();

    RunInfo run();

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

    /** A variable's value. One with a sensitive name is masked in the log from here on. */
    Optional<String> variable(String name);

    /** A connection. Its password and sensitive extras are masked in the log from here on. */
    Optional<Connection> findConnection(String id);

    default Connection connection(String id) {
        return findConnection(id)
                .orElseThrow(() ->
                        new TaskFailure("there is no connection '" + id + "'; add it with `idlewind connections add "
                                + id + "`, or set AIRFLOW_CONN_" + id.toUpperCase(Locale.ROOT)));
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
