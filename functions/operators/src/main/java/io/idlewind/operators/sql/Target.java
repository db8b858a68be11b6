package io.idlewind.operators.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.net.HostAndPort;
import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What JDBC needs to reach the database that a connection describes. */
record Target(Dialect dialect, String url, @Nullable String driverClass, Map<String, String> properties) {
    static final Set<String> TYPES = Set.of("postgres", "redshift", "mysql", "mariadb", "sqlite", "jdbc");

    /** Extras that choose among Python's drivers and cursors. */
    private static final Set<String> FOR_PYTHON = Set.of("cursor", "client", "sqlalchemy_scheme", "sqlalchemy_query");

    private static final String CONNECT_SECONDS = "15";

    /** @param database in place of the connection's schema */
    static Target of(Connection connection, @Nullable String database) {
        Map<String, String> extras = new LinkedHashMap<>();
        connection.extra().forEach((name, value) -> {
            if (value != null && !FOR_PYTHON.contains(name)) {
                extras.put(name, value.toString());
            }
        });
        String schema = requireNonNullElse(database, requireNonNullElse(connection.schema(), ""));
        Target target = switch (requireNonNullElse(connection.type(), "")) {
            case "postgres" -> postgres(Dialect.POSTGRES, address(connection, 5432), schema, extras);
            case "redshift" -> postgres(Dialect.REDSHIFT, address(connection, 5439), schema, extras);
            case "mysql", "mariadb" -> mysql(connection, schema, extras);
            case "sqlite" -> sqlite(connection, extras);
            case "jdbc" -> other(connection, extras);
            default ->
                throw new TaskFailure(connection + " has the type " + connection.type() + ", which is not postgres,"
                        + " redshift, mysql or sqlite; for another database use the type jdbc, with its JDBC URL as the"
                        + " host and its driver's jar in the DAG's folder");
        };
        if (database != null && (target.dialect == Dialect.SQLITE || "jdbc".equals(connection.type()))) {
            throw new TaskFailure("database cannot be used with " + connection + ", whose host names the database");
        }
        Optional.ofNullable(connection.login()).ifPresent(login -> target.properties.put("user", login));
        Optional.ofNullable(connection.password()).ifPresent(password -> target.properties.put("password", password));
        return target;
    }

    private static Target postgres(Dialect dialect, String address, String database, Map<String, String> extras) {
        Map<String, String> properties = new HashMap<>(Map.of(
                "connectTimeout", CONNECT_SECONDS,
                "ApplicationName", "idlewind",
                "tcpKeepAlive", "true",
                "reWriteBatchedInserts", "true",
                // The server then reads text as a date, JSON or whatever the column holds.
                "stringtype", "unspecified"));
        extras.forEach((name, value) -> {
            switch (name) {
                case "connect_timeout" -> properties.put("connectTimeout", value);
                case "application_name" -> properties.put("ApplicationName", value);
                case "keepalives" -> properties.put("tcpKeepAlive", String.valueOf(!value.equals("0")));
                default -> properties.put(name, value);
            }
        });
        String url = "jdbc:postgresql://" + address + "/" + URLEncoder.encode(database, UTF_8);
        return new Target(dialect, url, "org.postgresql.Driver", properties);
    }

    private static Target mysql(Connection connection, String database, Map<String, String> extras) {
        Map<String, String> properties = new HashMap<>(Map.of(
                "connectTimeout", CONNECT_SECONDS + "000",
                "allowMultiQueries", "true",
                // The driver's default would let a server ask for any file of the worker's.
                "allowLocalInfile", "false",
                "tinyInt1isBit", "false",
                "yearIsDateType", "false"));
        if (!database.isEmpty()) {
            properties.put("database", database);
        }
        extras.forEach((name, value) -> {
            switch (name) {
                case "connect_timeout" -> properties.put("connectTimeout", value + "000");
                case "local_infile" -> properties.put("allowLocalInfile", value);
                case "ssl_mode" -> {
                    if (!value.equalsIgnoreCase("preferred")) {
                        properties.put("sslMode", mysqlTlsMode(value));
                    }
                }
                // The driver always speaks utf8mb4, and the server converts.
                case "charset" -> {}
                default -> properties.put(name, value);
            }
        });
        if (connection.extra().get("ssl") instanceof Map<?, ?> tls
                && tls.keySet().equals(Set.of("ca"))) {
            properties.remove("ssl");
            properties.put("serverSslCert", String.valueOf(tls.get("ca")));
            properties.putIfAbsent("sslMode", "verify-ca");
        }
        return new Target(
                Dialect.MYSQL,
                "jdbc:mariadb://" + address(connection, 3306) + "/",
                "org.mariadb.jdbc.Driver",
                properties);
    }

    private static String mysqlTlsMode(String mode) {
        return switch (mode.toLowerCase(Locale.ROOT)) {
            case "disabled" -> "disable";
            case "required" -> "trust";
            case "verify_ca" -> "verify-ca";
            case "verify_identity" -> "verify-full";
            default -> mode;
        };
    }

    /** As in Airflow, the path is what follows {@code sqlite://}, which a URI splits into host and schema. */
    private static Target sqlite(Connection connection, Map<String, String> extras) {
        String path = requireNonNullElse(connection.host(), "")
                + (connection.schema() == null ? "" : "/" + connection.schema());
        if (path.isEmpty()) {
            throw new TaskFailure(connection + " names no file; write it as sqlite:///path/to/file.db");
        }
        String mode = extras.remove("mode");
        String file = path.matches("/?:memory:")
                ? "file::memory:"
                : Path.of(path).toUri().toString();
        // Tasks that share the file wait their turn. A transaction that began as a reader could not.
        extras.putIfAbsent("busy_timeout", "60000");
        extras.putIfAbsent("transaction_mode", "IMMEDIATE");
        return new Target(
                Dialect.SQLITE,
                "jdbc:sqlite:" + file + (mode == null ? "" : "?mode=" + mode),
                "org.sqlite.JDBC",
                extras);
    }

    private static Target other(Connection connection, Map<String, String> extras) {
        String url = requireNonNullElse(connection.host(), "");
        if (!url.startsWith("jdbc:") || extras.containsKey("driver_path")) {
            throw new TaskFailure(connection + " must have a JDBC URL as its host, and no driver_path;"
                    + " put the driver's jar in the DAG's folder");
        }
        Dialect dialect = switch (url.replaceFirst("(?s)jdbc:(\\w*).*", "$1")) {
            case "postgresql" -> Dialect.POSTGRES;
            case "redshift" -> Dialect.REDSHIFT;
            case "mysql", "mariadb" -> Dialect.MYSQL;
            case "sqlite" -> Dialect.SQLITE;
            default -> Dialect.OTHER;
        };
        return new Target(dialect, url, extras.remove("driver_class"), extras);
    }

    private static String address(Connection connection, int port) {
        String host = requireNonNullElse(connection.host(), "localhost");
        if (!host.matches("[\\w.:-]+")) {
            throw new TaskFailure("the host of " + connection + " is not a name or an address");
        }
        return HostAndPort.fromString(host)
                .withDefaultPort(requireNonNullElse(connection.port(), port))
                .toString();
    }

    /** The properties hold the password, and so may the URL. */
    @Override
    public String toString() {
        return dialect.toString();
    }
}
