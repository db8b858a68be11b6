package io.idlewind.operators.sql;

import io.idlewind.operators.http.JsonValues;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives a driver Java's values in forms that it stores well. */
final class Bindings {
    /** As SQLite's own functions and Python write a time, so that text compares in order. */
    private static final DateTimeFormatter SQLITE_TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);

    private Bindings() {}

    static void bind(PreparedStatement statement, List<?> values, Dialect dialect) throws SQLException {
        // SQLite would take a missing value for NULL.
        if (dialect == Dialect.SQLITE && statement.getParameterMetaData().getParameterCount() != values.size()) {
            throw new SQLException("there must be one value for each ?, but there are " + values.size());
        }
        int index = 0;
        for (Object value : values) {
            statement.setObject(++index, value == null ? null : storable(value, dialect));
        }
    }

    private static Object storable(Object value, Dialect dialect) {
        return switch (value) {
            case Instant _, OffsetDateTime _, ZonedDateTime _ -> {
                OffsetDateTime utc = Instant.from((Temporal) value).atOffset(ZoneOffset.UTC);
                yield dialect.isMySql() || dialect == Dialect.SQLITE ? storable(utc.toLocalDateTime(), dialect) : utc;
            }
            case LocalDateTime time when dialect == Dialect.SQLITE -> SQLITE_TIME.format(time);
            case Enum<?> constant -> constant.name();
            case Map<?, ?> _, Collection<?> _, Record _ -> JsonValues.write(value);
            default -> value;
        };
    }
}
