package io.idlewind.operators.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.Connection;
import io.idlewind.api.hook.ConnectionCheck;
import io.idlewind.engine.secret.Connections;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlSessionTest {
    /** Raise it to a million to see the heap hold. */
    private static final int MANY = Integer.getInteger("idlewind.rows", 5000);

    @TempDir
    Path folder;

    record Sale(long id, LocalDate soldOn, Instant paidAt, BigDecimal total, String order) {}

    record Line(int id, String body) {}

    @ParameterizedTest
    @EnumSource
    void recordsGoInAndComeBack(Server server) {
        try (SqlSession sql = new SqlSession(server.connector(folder))) {
            sql.run("CREATE TEMPORARY TABLE sales (id BIGINT, sold_on DATE, paid_at "
                    + (server == Server.MARIADB
                            ? "DATETIME, total DECIMAL(9, 2), `order` TEXT)"
                            : "TIMESTAMPTZ, total DECIMAL(9, 2), \"order\" TEXT)"));
            Sale sale = new Sale(
                    1, LocalDate.of(2024, 3, 10), Instant.parse("2024-03-10T02:30:00Z"), new BigDecimal("1.25"), null);

            assertThat(sql.insert("sales", Sale.class, Stream.of(sale))).isEqualTo(1);
            assertThat(sql.records(Sale.class, "SELECT * FROM sales WHERE sold_on = ?", sale.soldOn()))
                    .containsExactly(sale);
            assertThat(sql.first("SELECT id FROM sales WHERE id = ?", 2)).isEmpty();
            assertThatThrownBy(() -> sql.records(int.class, "SELECT total FROM sales"))
                    .hasMessageContaining("no Integer");
            assertThat(sql.run("DELETE FROM sales")).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void streamsFromOneTableIntoAnother(Server server) {
        String from = "lines_" + Long.toHexString(System.nanoTime());
        try (SqlSession sql = new SqlSession(server.connector(folder))) {
            sql.run("CREATE TABLE " + from + " (id INT, body TEXT)");
            sql.run("CREATE TEMPORARY TABLE copied (id INT, body TEXT)");
            sql.insert(from, Line.class, IntStream.range(0, MANY).mapToObj(id -> new Line(id, "x".repeat(550) + id)));

            sql.insert("copied", List.of(), sql.stream("SELECT * FROM " + from));

            assertThat(sql.records(Long.class, "SELECT SUM(id) FROM copied")).containsExactly(MANY * (MANY - 1L) / 2);
            sql.run("DROP TABLE " + from);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFailedInsertOrTransactionLeavesNothing(Server server) {
        try (SqlSession sql = new SqlSession(server.connector(folder))) {
            sql.run("CREATE TEMPORARY TABLE once (id INT PRIMARY KEY)");

            assertThatThrownBy(() -> sql.insert(
                            "once", List.of("id"), IntStream.range(0, 3001).mapToObj(id -> List.of(id % 3000))))
                    .hasMessageContaining("connection 'db'");
            assertThatThrownBy(() -> sql.transaction(() -> {
                        sql.insert("once", List.of("id"), Stream.of(List.of(1)));
                        throw new IllegalStateException("undo");
                    }))
                    .hasMessage("undo");
            assertThatThrownBy(() -> sql.insert("once; --", List.of(), Stream.of()))
                    .hasMessageContaining("not the name");
            assertThat(sql.records("SELECT * FROM once")).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void aWrongPasswordNamesTheConnection(Server server) {
        String uri = server.uri(folder);
        assertThat(check(uri)).containsIgnoringCase(server.name());
        assertRefusedWithoutTheSecret(uri.replaceFirst(":[^:@]*@", ":hunter2@"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://u:hunter2@127.0.0.1:PORT/d",
                "mysql://u:hunter2@127.0.0.1:PORT/d",
                "{\"conn_type\": \"jdbc\", \"host\": \"jdbc:postgresql://127.0.0.1:PORT/d?password=hunter2\"}"
            })
    void aClosedPortNamesTheConnection(String uri) throws IOException {
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        assertRefusedWithoutTheSecret(uri.replace("PORT", String.valueOf(port)));
    }

    private static void assertRefusedWithoutTheSecret(String uri) {
        assertThatThrownBy(() -> check(uri))
                .hasMessageContaining("cannot connect with connection 'db'")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private static String check(String uri) {
        Connection connection = Connections.parse("db", uri);
        return ConnectionCheck.forType(connection.type()).orElseThrow().check(connection);
    }
}
