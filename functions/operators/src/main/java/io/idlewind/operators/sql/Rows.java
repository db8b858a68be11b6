package io.idlewind.operators.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.idlewind.operators.http.JsonValues;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a result set into values that belong to no driver, and that do not depend on the JVM's time zone. */
final class Rows {
    private final ResultSet results;
    private final ResultSetMetaData columns;
    private final int width;

    Rows(ResultSet results) throws SQLException {
        this.results = results;
        columns = results.getMetaData();
        width = columns.getColumnCount();
    }

    List<String> labels() throws SQLException {
        List<String> labels = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
            labels.add(columns.getColumnLabel(column));
        }
        return labels;
    }

    Optional<List<@Nullable Object>> next() throws SQLException {
        if (!results.next()) {
            return Optional.empty();
        }
        List<@Nullable Object> row = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
            row.add(value(column));
        }
        return Optional.of(row);
    }

    List<List<@Nullable Object>> upTo(int count) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (rows.size() < count) {
            Optional<List<@Nullable Object>> row = next();
            if (row.isEmpty()) {
                break;
            }
            rows.add(row.get());
        }
        return rows;
    }

    private @Nullable Object value(int column) throws SQLException {
        Object value = results.getObject(column);
        return switch (value) {
            case null -> null;
            case Number _, String _, Boolean _, byte[] _, UUID _, TemporalAccessor _ -> value;
            case Timestamp _
            when typeOf(column).equals("timestamptz") -> results.getObject(column, OffsetDateTime.class);
            case Timestamp _ -> results.getObject(column, LocalDateTime.class);
            case java.sql.Date _ -> results.getObject(column, LocalDate.class);
            case Blob _ -> results.getBytes(column);
            case Array array -> {
                try (ResultSet elements = array.getResultSet()) {
                    // Each row is an index and an element.
                    yield new Rows(elements)
                            .upTo(Integer.MAX_VALUE).stream()
                                    .map(row -> row.get(1))
                                    .toList();
                }
            }
            default ->
                switch (typeOf(column)) {
                    case "json", "jsonb" -> json(results.getString(column));
                    default -> results.getString(column);
                };
        };
    }

    private String typeOf(int column) throws SQLException {
        return columns.getColumnTypeName(column).toLowerCase(Locale.ROOT);
    }

    private static @Nullable Object json(String text) throws SQLException {
        try {
            return JsonValues.MAPPER.readValue(text, Object.class);
        } catch (JsonProcessingException e) {
            throw new SQLException("a JSON column cannot be read: " + e.getOriginalMessage(), e);
        }
    }
}
