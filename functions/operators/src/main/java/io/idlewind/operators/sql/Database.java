package io.idlewind.operators.sql;

import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One open JDBC connection. Closing it discards what was not committed. */
final class Database implements AutoCloseable {
    private static final int FETCHED_ROWS = 1000;
    private static final int WATCH_MILLIS = 200;
    private static final ScheduledExecutorService WATCHER = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("sql-cancel").factory());

    /** JDBC calls, whose exception {@link #call} explains. */
    interface Work<T> {
        T run() throws SQLException;
    }

    private final Connector connector;
    private final java.sql.Connection jdbc;
    private final Set<Statement> open = ConcurrentHashMap.newKeySet();
    private final Future<?> watch;

    Database(Connector connector) {
        this.connector = connector;
        jdbc = connector.open();
        // A driver that waits for its server ignores an interrupt, and the query would outlive its task.
        Thread owner = Thread.currentThread();
        watch = WATCHER.scheduleWithFixedDelay(
                () -> {
                    if (owner.isInterrupted()) {
                        open.forEach(Database::cancel);
                    }
                },
                WATCH_MILLIS,
                WATCH_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    static Connector connector(TaskContext task, String connectionId, @Nullable String database) {
        return new Connector(
                task.connection(connectionId), database, () -> task.dag().classLoader());
    }

    Dialect dialect() {
        return connector.dialect();
    }

    java.sql.Connection jdbc() {
        return jdbc;
    }

    <T> T call(Work<T> work) {
        if (Thread.currentThread().isInterrupted()) {
            throw new TaskFailure("the task was stopped while it was running SQL");
        }
        try {
            return work.run();
        } catch (SQLException e) {
            throw connector.failure(e);
        }
    }

    /** A statement that sends its text as it is, with no JDBC escapes or placeholders. */
    Statement statement() throws SQLException {
        Statement statement = watched(jdbc.createStatement());
        if (dialect() != Dialect.SQLITE) {
            statement.setEscapeProcessing(false);
        }
        return statement;
    }

    PreparedStatement prepare(String sql) throws SQLException {
        return watched(jdbc.prepareStatement(sql));
    }

    private <S extends Statement> S watched(S statement) throws SQLException {
        open.removeIf(Database::isClosed);
        open.add(statement);
        if (dialect() != Dialect.SQLITE) {
            statement.setFetchSize(FETCHED_ROWS);
        }
        return statement;
    }

    void release(Statement statement) {
        try {
            statement.close();
        } catch (SQLException e) {
            throw connector.failure(e);
        }
    }

    boolean inTransaction() {
        return !call(jdbc::getAutoCommit);
    }

    void begin() {
        call(() -> {
            jdbc.setAutoCommit(false);
            return true;
        });
    }

    void commit() {
        call(() -> {
            if (!jdbc.getAutoCommit()) {
                jdbc.commit();
                jdbc.setAutoCommit(true);
            }
            return true;
        });
    }

    /** Undoes the transaction after a failure, which stays the one that is reported. */
    void rollBack(Throwable failure) {
        try {
            jdbc.rollback();
            jdbc.setAutoCommit(true);
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    /** The dialect in which this session would now read the text. Settings can change what a backslash means. */
    Dialect dialectFor(String text) {
        if (!text.contains("\\") || !(dialect().isPostgres() || dialect().isMySql())) {
            return dialect();
        }
        boolean escapes = call(() -> {
            try (Statement statement = statement();
                    ResultSet probe = statement.executeQuery("SELECT '\\\\'")) {
                return probe.next() && probe.getString(1).length() == 1;
            }
        });
        if (dialect().isMySql()) {
            return escapes ? Dialect.MYSQL : Dialect.MYSQL_WITHOUT_BACKSLASH_ESCAPES;
        }
        return escapes ? Dialect.REDSHIFT : Dialect.POSTGRES;
    }

    @Override
    public void close() {
        watch.cancel(false);
        try (jdbc) {
            // JDBC lets a driver commit on close, and Oracle's does.
            if (!jdbc.isClosed() && !jdbc.getAutoCommit()) {
                jdbc.rollback();
            }
        } catch (SQLException _) {
            // All that was to be kept is committed, and a lost connection must not fail the task for it.
        }
    }

    private static boolean isClosed(Statement statement) {
        try {
            return statement.isClosed();
        } catch (SQLException _) {
            return true;
        }
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException _) {
            // It was closed meanwhile, or its driver cannot cancel.
        }
    }
}
