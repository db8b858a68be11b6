package io.idlewind.operators.sql;

import com.google.common.base.CaseFormat;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.SqlHook;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link SqlHook}. It connects when it is first used. */
public final class SqlSession implements SqlHook, AutoCloseable {
    private static final String PART = "(?:[\\p{L}_][\\p{L}\\p{N}_$]*+|\"[^\"\\\\]++\"|`[^`'\"]++`|\\[[\\w ]++])";
    private static final Pattern NAME = Pattern.compile(PART + "(?:\\." + PART + ")*+");

    private interface Shape<R> {
        Function<List<@Nullable Object>, R> of(List<String> labels);
    }

    private final Connector connector;
    private final Set<Database> readers = new HashSet<>();
    private @Nullable Database main;

    public SqlSession(TaskContext task, String connectionId) {
        this(Database.connector(task, connectionId, null));
    }

    SqlSession(Connector connector) {
        this.connector = connector;
    }

    @Override
    public long run(String sql, @Nullable Object... parameters) {
        Database database = database();
        // SQLite's driver would run the first statement and drop the rest.
        if (database.dialect() == Dialect.SQLITE
                && Statements.split(sql, Dialect.SQLITE).size() > 1) {
            throw new TaskFailure("SQLite runs one statement at a time; call run for each");
        }
        return database.call(() -> {
            try (PreparedStatement statement = prepare(database, sql, parameters)) {
                statement.setFetchSize(0);
                return statement.execute() ? 0 : Math.max(0, statement.getUpdateCount());
            }
        });
    }

    @Override
    public List<List<@Nullable Object>> records(String sql, @Nullable Object... parameters) {
        try (Stream<List<@Nullable Object>> rows = query(database(), _ -> row -> row, sql, parameters)) {
            return rows.toList();
        }
    }

    @Override
    public <R> List<R> records(Class<R> type, String sql, @Nullable Object... parameters) {
        try (Stream<R> rows = query(database(), labels -> RowMapper.of(type, labels), sql, parameters)) {
            return rows.toList();
        }
    }

    @Override
    public Optional<List<@Nullable Object>> first(String sql, @Nullable Object... parameters) {
        try (Stream<List<@Nullable Object>> rows = query(database(), _ -> row -> row, sql, parameters)) {
            return rows.findFirst();
        }
    }

    @Override
    public Stream<List<@Nullable Object>> stream(String sql, @Nullable Object... parameters) {
        return streamed(_ -> row -> row, sql, parameters);
    }

    @Override
    public <R> Stream<R> stream(Class<R> type, String sql, @Nullable Object... parameters) {
        return streamed(labels -> RowMapper.of(type, labels), sql, parameters);
    }

    private <R> Stream<R> streamed(Shape<R> shape, String sql, @Nullable Object[] parameters) {
        // In SQLite a second connection that was reading would lock out this one's writes.
        if (connector.dialect() == Dialect.SQLITE || (main != null && main.inTransaction())) {
            return query(database(), shape, sql, parameters);
        }
        Database reader = new Database(connector);
        readers.add(reader);
        // PostgreSQL's driver fetches by the page only inside a transaction.
        reader.begin();
        Runnable release = () -> {
            if (readers.remove(reader)) {
                try (reader) {
                    reader.commit();
                }
            }
        };
        return query(reader, shape, sql, parameters, release);
    }

    private static <R> Stream<R> query(Database database, Shape<R> shape, String sql, @Nullable Object[] parameters) {
        return query(database, shape, sql, parameters, () -> {});
    }

    /** @param release runs when the rows end or the stream is closed, whichever is first, and perhaps again */
    private static <R> Stream<R> query(
            Database database, Shape<R> shape, String sql, @Nullable Object[] parameters, Runnable release) {
        PreparedStatement statement = database.call(() -> prepare(database, sql, parameters));
        Rows rows = database.call(() -> new Rows(statement.executeQuery()));
        Function<List<@Nullable Object>, R> mapper = shape.of(database.call(rows::labels));
        Runnable end = () -> {
            database.release(statement);
            release.run();
        };
        Iterator<List<@Nullable Object>> source = new AbstractIterator<>() {
            @Override
            protected @Nullable List<@Nullable Object> computeNext() {
                Optional<List<@Nullable Object>> row = database.call(rows::next);
                if (row.isPresent()) {
                    return row.get();
                }
                end.run();
                return endOfData();
            }
        };
        return Streams.stream(source).map(mapper).onClose(end);
    }

    private static PreparedStatement prepare(Database database, String sql, @Nullable Object[] parameters)
            throws SQLException {
        PreparedStatement statement = database.prepare(sql);
        Bindings.bind(statement, Arrays.asList(parameters), database.dialect());
        return statement;
    }

    @Override
    public long insert(String table, List<String> columns, Stream<? extends List<?>> rows) {
        String into = "INSERT INTO " + name(table)
                + (columns.isEmpty()
                        ? ""
                        : columns.stream().map(SqlSession::name).collect(Collectors.joining(", ", " (", ")")));
        try (Batch batch = new Batch(database(), into, columns.size())) {
            // Pushed, since an iterator would hold in memory all that a flatMap gives.
            transaction(() -> {
                rows.sequential().forEachOrdered(batch::add);
                batch.send();
            });
            return batch.count();
        }
    }

    @Override
    public <R extends Record> long insert(String table, Class<R> type, Stream<R> rows) {
        List<String> columns = Stream.of(type.getRecordComponents())
                .map(component -> CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName()))
                .map(this::quoted)
                .toList();
        return insert(table, columns, rows.map(RowMapper.valuesOf(type)));
    }

    /** A component may be named like a keyword. Other databases fold names to capitals, so quotes would miss. */
    private String quoted(String column) {
        Dialect dialect = connector.dialect();
        return dialect == Dialect.OTHER ? column : dialect.isPostgres() ? '"' + column + '"' : '`' + column + '`';
    }

    private static String name(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new TaskFailure("'" + name + "' is not the name of a table or column; quote it as its database does");
        }
        return name;
    }

    @Override
    public void transaction(Runnable work) {
        Database database = database();
        if (database.inTransaction()) {
            work.run();
            return;
        }
        database.begin();
        try {
            work.run();
            database.commit();
        } catch (RuntimeException | Error e) {
            database.rollBack(e);
            throw e;
        }
    }

    @Override
    public java.sql.Connection connection() {
        return database().jdbc();
    }

    private Database database() {
        if (main == null) {
            main = new Database(connector);
        }
        return main;
    }

    @Override
    public void close() {
        readers.forEach(Database::close);
        readers.clear();
        if (main != null) {
            main.close();
        }
    }
}
