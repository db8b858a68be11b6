package io.idlewind.tests.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.cli.embedded.SqliteStore;
import io.idlewind.cli.embedded.StoreFailure;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest {
    @TempDir
    Path home;

    @Test
    void manyWritesShareOneCommit() {
        try (SqliteStore store = open();
                SqliteStore other = open()) {
            IntStream.range(0, 2000).forEach(i -> store.put(item(i), Store.ABSENT));
            store.sync();

            assertThat(store.syncs()).isBetween(1L, 1000L);
            assertThat(other.query(Store.Range.all("p"), 5000)).hasSize(2000);
        }
    }

    @Test
    void aWriteThatNobodySyncsLetsOthersIn() {
        try (SqliteStore store = open();
                SqliteStore other = open()) {
            store.put(item(1), Store.ABSENT);

            assertThat(other.put(item(2), Store.ABSENT)).isTrue();
            assertThat(other.get(item(1).key())).contains(item(1));
        }
    }

    @Test
    void everyThreadFindsItsWriteCommittedAfterSync() throws Exception {
        try (SqliteStore store = open();
                SqliteStore other = open();
                var threads = Executors.newFixedThreadPool(8)) {
            List<Callable<Boolean>> writes = IntStream.range(0, 400)
                    .<Callable<Boolean>>mapToObj(i -> () -> {
                        store.put(item(i), Store.ABSENT);
                        store.sync();
                        return other.get(item(i).key()).isPresent();
                    })
                    .toList();
            for (var seen : threads.invokeAll(writes)) {
                assertThat(seen.get()).isTrue();
            }
        }
    }

    @Test
    void whatWasOnlyReadIsSyncedToo() {
        try (SqliteStore store = open();
                SqliteStore reader = open()) {
            store.put(item(1), Store.ABSENT);
            store.sync();
            assertThat(reader.get(item(1).key())).isPresent();

            reader.sync();

            assertThat(reader.syncs()).isEqualTo(1);
        }
    }

    @Test
    void aCompactedCopyOpensThroughALink() throws Exception {
        try (SqliteStore store = open()) {
            store.put(item(1), Store.ABSENT);
        }
        execute("VACUUM INTO '" + home.resolve("copy.db") + "'");

        try (SqliteStore copy =
                new SqliteStore(Files.createSymbolicLink(home.resolve("link.db"), Path.of("copy.db")))) {
            assertThat(copy.put(item(2), Store.ABSENT)).isTrue();
            copy.sync();
            assertThat(copy.query(Store.Range.all("p"), 9)).containsExactly(item(1), item(2));
        }
    }

    @Test
    void aFailureStopsTheStoreForGood() throws SQLException {
        try (SqliteStore store = open()) {
            store.sync();
            execute("CREATE TRIGGER fault BEFORE INSERT ON items BEGIN SELECT RAISE(ROLLBACK, 'disk trouble'); END");

            assertThatThrownBy(() -> store.put(item(1), Store.ABSENT)).isInstanceOf(StoreFailure.class);
            assertThatThrownBy(() -> store.get(item(2).key())).hasMessageContaining("disk trouble");
            assertThatThrownBy(store::sync).isInstanceOf(StoreFailure.class);
        }
    }

    @Test
    void aNewerSchemaIsRefused() throws SQLException {
        execute("PRAGMA user_version = 99");

        assertThatThrownBy(this::open).isInstanceOf(BadInput.class).hasMessageContaining("upgrade Idlewind");
    }

    @Test
    void aFileThatIsNoStoreIsRefused() throws IOException {
        Files.writeString(home.resolve("store.db"), "not a database ".repeat(100));

        assertThatThrownBy(this::open).isInstanceOf(StoreFailure.class).hasMessageContaining("move it away");
    }

    private SqliteStore open() {
        return new SqliteStore(home.resolve("store.db"));
    }

    private void execute(String sql) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + home.resolve("store.db"));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Item item(int number) {
        return new Item(new Key("p", "item" + number), number + 1L, 1, "body", null);
    }
}
