package io.idlewind.operators.sql;

import io.idlewind.api.TaskFailure;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows on their way into a table. Few are held at a time, and fewer if they are wide. */
final class Batch implements AutoCloseable {
    private static final int MOST_ROWS = 2048;
    private static final int MOST_BYTES = 4 << 20;

    private final Database database;
    private final String into;
    private int width;
    private @Nullable PreparedStatement statement;
    private long count;
    private int heldRows;
    private long heldBytes;

    /** @param width how many values a row has, or 0 to learn it from the first */
    Batch(Database database, String into, int width) {
        this.database = database;
        this.into = into;
        this.width = width;
    }

    void add(List<?> row) {
        width = width == 0 ? row.size() : width;
        count++;
        if (row.size() != width) {
            throw new TaskFailure(
                    "row " + count + " has " + row.size() + " values, but there are " + width + " columns");
        }
        database.call(() -> {
            PreparedStatement insert = statement();
            Bindings.bind(insert, row, database.dialect());
            insert.addBatch();
            return true;
        });
        for (Object value : row) {
            heldBytes += value instanceof String text
                    ? text.length()
                    : value instanceof byte[] bytes ? bytes.length : Long.BYTES;
        }
        if (++heldRows == MOST_ROWS || heldBytes >= MOST_BYTES) {
            send();
        }
    }

    void send() {
        if (heldRows > 0) {
            database.call(() -> statement().executeBatch());
        }
        heldRows = 0;
        heldBytes = 0;
    }

    long count() {
        return count;
    }

    private PreparedStatement statement() throws SQLException {
        if (statement == null) {
            statement = database.prepare(into + " VALUES (" + String.join(", ", Collections.nCopies(width, "?")) + ")");
        }
        return statement;
    }

    @Override
    public void close() {
        if (statement != null) {
            database.release(statement);
        }
    }
}
