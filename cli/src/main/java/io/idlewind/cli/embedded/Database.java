package io.idlewind.cli.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.idlewind.engine.common.BadInput;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.jdbc4.JDBC4Connection;

/**
 * One connection to SQLite that all threads share, with group commit. Writes join an open transaction, which is
 * committed when the threads that are expected to wait for it all do, or else within milliseconds.
 *
 * <p>Threads act on what they read in that transaction. If it is lost, going on would let them build on writes that
 * never happened, so after any failure every call throws.
 */
final class Database implements AutoCloseable {
    private static final int SCHEMA_VERSION = 1;
    private static final List<String> SCHEMA = List.of(
            """
            CREATE TABLE IF NOT EXISTS items (
              part TEXT NOT NULL, sort TEXT NOT NULL, version INTEGER NOT NULL, format INTEGER NOT NULL,
              check_at INTEGER, body TEXT NOT NULL, PRIMARY KEY (part, sort)) WITHOUT ROWID""",
            "CREATE INDEX IF NOT EXISTS due ON items (check_at) WHERE check_at IS NOT NULL",
            """
            CREATE TABLE IF NOT EXISTS mail (
              id INTEGER PRIMARY KEY AUTOINCREMENT, sender TEXT NOT NULL, sent_at INTEGER NOT NULL, body TEXT NOT NULL)""",
            "CREATE INDEX IF NOT EXISTS mail_by_age ON mail (sent_at)",
            "PRAGMA user_version = " + SCHEMA_VERSION);

    private static final Duration LINGER = Duration.ofMillis(4);
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(60);

    /** SQLite keeps no queue of writers, so a busy process stands back now and then to let the others in. */
    private static final Duration TURN = Duration.ofMillis(200);

    private static final Duration BREATHER = Duration.ofMillis(2);

    /** Turns the current row into a value. */
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private interface Work<T> {
        T run() throws SQLException;
    }

    private final Path file;
    private final SQLiteConnection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition begun = lock.newCondition();
    private final Condition committed = lock.newCondition();
    private final CommitGroup group = new CommitGroup();
    private boolean inTransaction;
    private long commits;
    private long committedAt;
    private long turnStartedAt;
    private volatile @Nullable StoreFailure failure;

    Database(Path file) {
        this.file = file;
        try {
            NativeLibrary.locate();
            createPrivately(file);
            SQLiteConfig config = new SQLiteConfig();
            config.setGetGeneratedKeys(false);
            connection = new JDBC4Connection("jdbc:sqlite:", file.toUri().toString(), config.toProperties());
        } catch (IOException | SQLException e) {
            throw new StoreFailure("cannot open " + file + " (" + e.getMessage() + "); check IDLEWIND_HOME", e);
        }
        // Transactions are begun here. This only keeps the driver from trying to commit after each statement.
        connection.getConnectionConfig().setAutoCommit(false);
        try {
            locked(this::prepare);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        Daemons.start("commit", this::commitInBackground);
    }

    <T> List<T> query(String sql, Row<T> reader, @Nullable Object... arguments) {
        return locked(() -> {
            try (ResultSet rows = bound(sql, arguments).executeQuery()) {
                List<T> values = new ArrayList<>();
                while (rows.next()) {
                    values.add(reader.read(rows));
                }
                return values;
            }
        });
    }

    /** Returns how many rows it changed. */
    int update(String sql, @Nullable Object... arguments) {
        return locked(() -> {
            begin();
            return bound(sql, arguments).executeUpdate();
        });
    }

    /** Returns once the open transaction, if there is one, is on the disk. */
    void sync() {
        locked(() -> {
            long before = commits;
            if (inTransaction && !group.join()) {
                long giveUpAt = System.nanoTime() + CommitGroup.PATIENCE.toNanos();
                while (commits == before && failure == null && giveUpAt - System.nanoTime() > 0) {
                    var unused = Uninterruptibles.awaitUninterruptibly(
                            committed, Duration.ofNanos(giveUpAt - System.nanoTime()));
                }
            }
            if (commits == before && requireWorking()) {
                commit();
            }
            return true;
        });
    }

    /** A task has just been handed to a worker, whose claim can share the next commit. */
    void expectWorker() {
        group.expectOneMore();
    }

    long commits() {
        return locked(() -> commits);
    }

    /** Throws if the database has failed or been closed. */
    boolean requireWorking() {
        StoreFailure cause = failure;
        if (cause != null) {
            throw new StoreFailure(requireNonNull(cause.getMessage()), cause);
        }
        return true;
    }

    @Override
    public void close() {
        lock.lock();
        try (connection) {
            if (failure == null) {
                commit();
                stop(new StoreFailure("the store has been closed", null));
            }
        } catch (SQLException e) {
            throw stop(explain(e));
        } finally {
            lock.unlock();
        }
    }

    private <T> T locked(Work<T> work) {
        lock.lock();
        try {
            requireWorking();
            return work.run();
        } catch (SQLException e) {
            if (isBusy(e) && !inTransaction) {
                throw new StoreFailure("another process is keeping " + file + " locked; resume it or end it", e);
            }
            throw stop(explain(e));
        } finally {
            lock.unlock();
        }
    }

    private void begin() throws SQLException {
        if (inTransaction) {
            return;
        }
        long now = System.nanoTime();
        if (now - committedAt > BREATHER.toNanos()) {
            turnStartedAt = now;
        } else if (now - turnStartedAt > TURN.toNanos()) {
            Uninterruptibles.sleepUninterruptibly(BREATHER);
            turnStartedAt = now;
        }
        // SQLite's own waiting backs off to 100 ms, and would sleep through another process's breather.
        connection.setBusyTimeout(0);
        try {
            whenFree(() -> bound("BEGIN IMMEDIATE").execute());
        } finally {
            connection.setBusyTimeout((int) LOCK_PATIENCE.toMillis());
        }
        inTransaction = true;
        begun.signal();
    }

    private void commit() throws SQLException {
        if (inTransaction) {
            bound("COMMIT").execute();
            inTransaction = false;
            group.committed(lock.getQueueLength());
            commits++;
            committedAt = System.nanoTime();
            committed.signalAll();
        }
    }

    private void commitInBackground() {
        try {
            while (failure == null) {
                long seen = locked(() -> {
                    while (!inTransaction && failure == null) {
                        begun.awaitUninterruptibly();
                    }
                    return commits;
                });
                Uninterruptibles.sleepUninterruptibly(LINGER);
                locked(() -> {
                    if (commits == seen) {
                        commit();
                    }
                    return true;
                });
            }
        } catch (StoreFailure e) {
            // It is kept, and thrown to every later caller.
        }
    }

    private boolean prepare() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            int version = query("PRAGMA user_version", row -> row.getInt(1)).get(0);
            if (version > SCHEMA_VERSION) {
                throw new BadInput(file + " was written by a newer Idlewind (schema " + version
                        + "; this one reads up to " + SCHEMA_VERSION + "); upgrade Idlewind");
            }
            // On macOS only fullfsync reaches the disk itself. Elsewhere it means nothing.
            statement.executeUpdate("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
            if (version < SCHEMA_VERSION) {
                whenFree(() -> statement.executeUpdate("PRAGMA journal_mode = WAL"));
                begin();
                statement.executeUpdate(String.join(";\n", SCHEMA));
            }
            return true;
        }
    }

    private static void whenFree(Work<?> work) throws SQLException {
        long giveUpAt = System.nanoTime() + LOCK_PATIENCE.toNanos();
        while (true) {
            try {
                work.run();
                return;
            } catch (SQLException e) {
                if (!isBusy(e) || System.nanoTime() - giveUpAt > 0) {
                    throw e;
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
            }
        }
    }

    private PreparedStatement bound(String sql, @Nullable Object... arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null || statement.isClosed()) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    private StoreFailure stop(StoreFailure cause) {
        failure = cause;
        committed.signalAll();
        begun.signalAll();
        return cause;
    }

    private StoreFailure explain(SQLException e) {
        boolean damaged = is(e, SQLiteErrorCode.SQLITE_CORRUPT) || is(e, SQLiteErrorCode.SQLITE_NOTADB);
        return new StoreFailure(
                "cannot use " + file + ": " + e.getMessage()
                        + (damaged
                                ? "; restore it from a backup, or move it away to start afresh"
                                : "; check that its disk has room and can be written to, then start again to resume"),
                e);
    }

    private static boolean isBusy(SQLException e) {
        return is(e, SQLiteErrorCode.SQLITE_BUSY);
    }

    private static boolean is(SQLException e, SQLiteErrorCode primary) {
        return (e.getErrorCode() & 0xFF) == primary.code;
    }

    /** SQLite gives its other files the permissions of this one. */
    private static void createPrivately(Path file) throws IOException {
        try {
            Files.createFile(file, Disk.PRIVATE_FILE);
        } catch (FileAlreadyExistsException e) {
            // It keeps the permissions that it has.
        }
    }
}
