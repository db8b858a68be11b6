package io.idlewind.cli.embedded;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The store in a SQLite file, which several processes may share. */
public final class SqliteStore implements Store, AutoCloseable {
    private static final String SELECT = "SELECT sort, version, format, check_at, body FROM items WHERE part = ?";
    private static final String GET = SELECT + " AND sort = ?";

    private static final String INSERT =
            "INSERT INTO items SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE ?7 = 0 ON CONFLICT DO NOTHING";
    private static final String EXPECTED = " WHERE part = ?1 AND sort = ?2 AND version = ?7";
    private static final String UPDATE =
            "UPDATE items SET version = ?3, format = ?4, check_at = ?5, body = ?6" + EXPECTED;

    /** Assigning an indexed column writes a page of the index even if the value stays the same, as it mostly does. */
    private static final String UPDATE_IN_PLACE =
            "UPDATE items SET version = ?3, format = ?4, body = ?6" + EXPECTED + " AND check_at IS ?5";

    /** Any blob sorts after all text. */
    private static final byte[] NO_END = {0};

    private final Database database;

    public SqliteStore(Path file) {
        database = new Database(file);
    }

    Database database() {
        return database;
    }

    @Override
    public Optional<Item> get(Key key) {
        List<Item> found = database.query(GET, row -> item(key.partition(), row), key.partition(), key.sort());
        return found.isEmpty() ? Optional.empty() : Optional.of(found.getFirst());
    }

    @Override
    public List<Item> getAll(List<Key> keys) {
        return keys.stream().flatMap(key -> get(key).stream()).toList();
    }

    @Override
    public List<Item> query(Range range, int limit) {
        return database.query(
                SELECT + " AND sort BETWEEN ? AND ? ORDER BY sort" + (range.descending() ? " DESC" : "") + " LIMIT ?",
                row -> item(range.partition(), row),
                range.partition(),
                requireNonNullElse(range.from(), ""),
                requireNonNullElse(range.to(), NO_END),
                limit);
    }

    @Override
    public boolean put(Item item, long expectedVersion) {
        Key key = item.key();
        if (item.body().length() > MAX_BODY_BYTES / 3 && Utf8.encodedLength(item.body()) > MAX_BODY_BYTES) {
            throw new IllegalArgumentException("the item " + key + " is too large");
        }
        Long checkAt = item.checkAt() == null ? null : item.checkAt().toEpochMilli();
        @Nullable
        Object[] values = {
            key.partition(), key.sort(), item.version(), item.format(), checkAt, item.body(), expectedVersion
        };
        int changed = database.update(expectedVersion == ABSENT ? INSERT : UPDATE_IN_PLACE, values);
        if (changed == 0 && expectedVersion != ABSENT) {
            changed = database.update(UPDATE, values);
        }
        return changed > 0
                || get(key).filter(found -> found.version() == item.version()).isPresent();
    }

    @Override
    public boolean delete(Key key, long expectedVersion) {
        int changed = database.update(
                "DELETE FROM items WHERE part = ? AND sort = ? AND version = ?",
                key.partition(),
                key.sort(),
                expectedVersion);
        return changed > 0 || get(key).isEmpty();
    }

    @Override
    public List<Due> due(Instant until) {
        return database.query(
                "SELECT part, sort, check_at FROM items WHERE check_at <= ? ORDER BY check_at",
                row -> new Due(new Key(row.getString(1), row.getString(2)), Instant.ofEpochMilli(row.getLong(3))),
                until.toEpochMilli());
    }

    @Override
    public void sync() {
        database.sync();
    }

    /** How many times this process has synced the store to the disk. */
    public long syncs() {
        return database.syncs();
    }

    @Override
    public void close() {
        database.close();
    }

    private static Item item(String partition, ResultSet row) throws SQLException {
        long millis = row.getLong(4);
        Instant checkAt = row.wasNull() ? null : Instant.ofEpochMilli(millis);
        return new Item(new Key(partition, row.getString(1)), row.getLong(2), row.getInt(3), row.getString(5), checkAt);
    }
}
