package io.idlewind.cli.embedded;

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
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;

/** A connection to the store's file, for one thread at a time, which takes turns with other processes to write. */
final class Sqlite implements AutoCloseable {
    private static final int SCHEMA_VERSION = 1;

    /** Items have rowids: without them whole rows would fill the tree's inner pages, and most inserts would rebalance it. */
    private static final List<String> SCHEMA = List.of(
            """
            CREATE TABLE IF NOT EXISTS items (
              part TEXT NOT NULL, sort TEXT NOT NULL, version INTEGER NOT NULL, format INTEGER NOT NULL,
              check_at INTEGER, body TEXT NOT NULL, PRIMARY KEY (part, sort))""",
            "CREATE INDEX IF NOT EXISTS due ON items (check_at) WHERE check_at IS NOT NULL",
            """
            CREATE TABLE IF NOT EXISTS mail (
              id INTEGER PRIMARY KEY AUTOINCREMENT, sender TEXT NOT NULL, sent_at INTEGER NOT NULL, body TEXT NOT NULL)""",
            "CREATE INDEX IF NOT EXISTS mail_by_age ON mail (sent_at)",
            "PRAGMA user_version = " + SCHEMA_VERSION);

    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(60);

    /** SQLite keeps no queue of writers, so a busy process stands back now and then to let the others in. */
    private static final Duration TURN = Duration.ofMillis(200);

    private static final Duration BREATHER = Duration.ofMillis(2);

    /** Turns the current row into a value. */
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Work<T> {
        T run() throws SQLException;
    }

    private final Path file;
    private final SQLiteConnection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private boolean inTransaction;
    private long committedAt;
    private long turnStartedAt;

    Sqlite(Path file) throws IOException, SQLException {
        this.file = file;
        NativeLibrary.locate();
        createPrivately(file);
        SQLiteConfig config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        connection = new JDBC4Connection("jdbc:sqlite:", file.toUri().toString(), config.toProperties());
        // Transactions are begun here. This only keeps the driver from trying to commit after each statement.
        connection.getConnectionConfig().setAutoCommit(false);
    }

    /** Makes the tables if they are missing, and opens the log. */
    WriteAheadLog prepare() throws SQLException, IOException {
        if (schemaVersion() > SCHEMA_VERSION) {
            throw new BadInput(file + " was written by a newer Idlewind (schema " + schemaVersion()
                    + "; this one reads up to " + SCHEMA_VERSION + "); upgrade Idlewind");
        }
        try (Statement statement = connection.createStatement()) {
            // On macOS only fullfsync reaches the disk itself. Elsewhere it means nothing.
            statement.executeUpdate("PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON");
            // Each time, since a copy made by VACUUM INTO has the tables and no log.
            whenFree(() -> statement.executeUpdate("PRAGMA journal_mode = WAL"));
            // Read again, because it is the first read in this mode that creates the log.
            if (schemaVersion() < SCHEMA_VERSION) {
                begin();
                statement.executeUpdate(String.join(";\n", SCHEMA));
                commit();
            }
        }
        return new WriteAheadLog(file);
    }

    <T> List<T> query(String sql, Row<T> reader, @Nullable Object... arguments) throws SQLException {
        try (ResultSet rows = bound(sql, arguments).executeQuery()) {
            List<T> values = new ArrayList<>();
            while (rows.next()) {
                values.add(reader.read(rows));
            }
            return values;
        }
    }

    /** Joins the open transaction or begins one, and returns how many rows it changed. */
    int update(String sql, @Nullable Object... arguments) throws SQLException {
        if (!inTransaction) {
            begin();
        }
        return bound(sql, arguments).executeUpdate();
    }

    boolean inTransaction() {
        return inTransaction;
    }

    /** Lets other processes see the open transaction, if there is one. It is durable once the log is synced. */
    void commit() throws SQLException {
        if (inTransaction) {
            bound("COMMIT").execute();
            inTransaction = false;
            committedAt = System.nanoTime();
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    static boolean isBusy(Exception e) {
        return is(e, SQLiteErrorCode.SQLITE_BUSY);
    }

    static boolean isDamaged(Exception e) {
        return is(e, SQLiteErrorCode.SQLITE_CORRUPT) || is(e, SQLiteErrorCode.SQLITE_NOTADB);
    }

    private int schemaVersion() throws SQLException {
        return query("PRAGMA user_version", row -> row.getInt(1)).getFirst();
    }

    private void begin() throws SQLException {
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

    private static boolean is(Exception e, SQLiteErrorCode primary) {
        return e instanceof SQLException failed && (failed.getErrorCode() & 0xFF) == primary.code;
    }

    /** SQLite gives its other files the permissions of this one. */
    private static void createPrivately(Path file) throws IOException {
        try {
            Files.createFile(file, Disk.PRIVATE_FILE);
        } catch (FileAlreadyExistsException _) {
            // It keeps the permissions that it has.
        }
    }
}
