package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskLog;
import io.idlewind.api.Times;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the templated SQL of one task. Rows come back as values that XCom can hold. */
final class Queries implements AutoCloseable {
    static final String CONN_ID = "The database's connection.";
    static final String DATABASE = "A database to use in place of the connection's.";
    static final String SQL = "The query, or the name of a .sql file that holds it.";
    static final String PARAMETERS = "A map for %(name)s, or a list for %s. SQLite and JDBC also take :name and ?.";

    private static final int MOST_ROWS = 1_000_000;
    private static final Pattern BEGINS = Pattern.compile("(?i)BEGIN\\b");
    // Inside a transaction the first takes a needless lock, and the others fail or do nothing.
    private static final Pattern NEEDS_NO_TRANSACTION = Pattern.compile("(?i)(?:SELECT|PRAGMA|VACUUM|ATTACH)\\b");

    private final TaskLog log;
    private final Database database;
    private boolean transactional;

    /** @param transactional whether statements wait for {@link #commit} */
    Queries(TaskContext task, String connectionId, @Nullable String databaseName, boolean transactional) {
        log = task.log();
        database = new Database(Database.connector(task, connectionId, databaseName));
        this.transactional = transactional;
    }

    /** For checks, which as in Airflow commit nothing. */
    static Queries reading(TaskContext task, String connectionId, @Nullable String databaseName) {
        return new Queries(task, connectionId, databaseName, true);
    }

    /** The result of each statement if the script is split, and otherwise that of its last. Null stands for no result. */
    List<@Nullable List<List<@Nullable Object>>> run(Code script, @Nullable Object parameters, boolean split) {
        List<@Nullable List<List<@Nullable Object>>> results = run(script, parameters, split, MOST_ROWS + 1);
        if (results.stream().anyMatch(rows -> rows != null && rows.size() > MOST_ROWS)) {
            throw new TaskFailure("the query returns over " + MOST_ROWS + " rows, the limit for a task's result;"
                    + " write them to a table, or stream them with SqlHook");
        }
        return results;
    }

    Optional<List<@Nullable Object>> first(Code query, @Nullable Object parameters) {
        List<List<@Nullable Object>> rows = run(query, parameters, false, 1).getFirst();
        Optional<List<@Nullable Object>> first =
                rows == null ? Optional.empty() : rows.stream().findFirst();
        log.info(first.map(row -> "First row: " + row).orElse("No rows"));
        return first;
    }

    void commit() {
        database.commit();
    }

    private List<@Nullable List<List<@Nullable Object>>> run(
            Code script, @Nullable Object parameters, boolean split, int rowLimit) {
        Dialect dialect = database.dialectFor(
                Parameters.apply(script, parameters, database.dialect()).text());
        String sql = SqlText.quote(Parameters.apply(script, parameters, dialect), dialect);
        List<Statements.Statement> statements = Statements.split(sql, dialect);
        if (statements.isEmpty()) {
            throw new TaskFailure("the SQL holds no statement");
        }
        // The values of parameters are left out, since escaping could hide a secret from the mask.
        log.info("Running: " + script.text().strip());
        List<@Nullable List<List<@Nullable Object>>> results = new ArrayList<>();
        // SQLite's driver would run the first statement of a script and drop the rest.
        boolean whole = !split && dialect != Dialect.SQLITE;
        for (Statements.Statement statement : whole ? List.of(new Statements.Statement(sql, "")) : statements) {
            beginFor(statement);
            results.add(execute(statement.sql(), rowLimit));
        }
        return split ? results : results.subList(results.size() - 1, results.size());
    }

    private void beginFor(Statements.Statement statement) {
        boolean sqlite = database.dialect() == Dialect.SQLITE;
        if (sqlite && statement.startsWith(BEGINS)) {
            // SQLite refuses a second BEGIN, so the script takes over.
            database.commit();
            transactional = false;
        }
        if (transactional && !(sqlite && statement.startsWith(NEEDS_NO_TRANSACTION))) {
            database.begin();
        }
    }

    private @Nullable List<List<@Nullable Object>> execute(String sql, int rowLimit) {
        return database.call(() -> {
                    try (Statement statement = database.statement()) {
                        Optional<List<List<@Nullable Object>>> last = Optional.empty();
                        boolean hasRows = statement.execute(sql);
                        // A later statement's error shows only when its result is reached.
                        for (; hasRows || statement.getUpdateCount() >= 0; hasRows = statement.getMoreResults()) {
                            last = hasRows ? Optional.of(read(statement.getResultSet(), rowLimit)) : Optional.empty();
                            if (!hasRows && statement.getUpdateCount() > 0) {
                                log.info("Rows affected: " + statement.getUpdateCount());
                            }
                        }
                        return last;
                    }
                })
                .orElse(null);
    }

    private static List<List<@Nullable Object>> read(ResultSet results, int rowLimit) throws SQLException {
        List<List<@Nullable Object>> rows = new Rows(results).upTo(rowLimit);
        rows.forEach(row -> row.replaceAll(Queries::plain));
        return rows;
    }

    /** Times become text as Python's {@code isoformat()} writes it. */
    private static @Nullable Object plain(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case OffsetDateTime time -> Times.format(time.toInstant());
            case LocalDateTime time ->
                Times.format(time.toInstant(ZoneOffset.UTC)).replace("+00:00", "");
            case List<?> items -> items.stream().map(Queries::plain).toList();
            case TemporalAccessor _, UUID _ -> value.toString();
            default -> value;
        };
    }

    @Override
    public void close() {
        database.close();
    }
}
