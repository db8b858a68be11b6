package io.idlewind.operators.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens JDBC connections. It finds drivers itself, since {@code DriverManager} hides those of a bundle. */
final class Connector {
    private static final Pattern SECRET_IN_URL =
            Pattern.compile("(?i)(?:password|pwd|secret|token|key)=([^&;]+)|//[^/:@]*:([^/@]+)@|:\\w+/([^/@]+)@");

    private final Connection connection;
    private final Target target;
    private final Supplier<ClassLoader> bundle;

    Connector(Connection connection, @Nullable String database, Supplier<ClassLoader> bundle) {
        this.connection = connection;
        this.target = Target.of(connection, database);
        this.bundle = bundle;
    }

    Dialect dialect() {
        return target.dialect();
    }

    java.sql.Connection open() {
        try {
            Driver driver = driver();
            Properties properties = new Properties();
            properties.putAll(target.properties());
            if (isBuiltIn()) {
                refuseUnknownExtras(driver);
                if (dialect() == Dialect.MYSQL && !properties.containsKey("sslMode")) {
                    return preferringTls(driver, properties);
                }
            }
            return inUtc(connect(driver, properties));
        } catch (SQLException | IllegalArgumentException e) {
            // No cause, since a driver's own message may hold the URL.
            throw new TaskFailure(withoutSecrets("cannot connect with " + connection + ": " + e.getMessage()));
        }
    }

    /** What to tell the user of a statement that failed. */
    TaskFailure failure(SQLException e) {
        // A batch's own message repeats all its rows.
        SQLException first = requireNonNullElse(e.getNextException(), e);
        return new TaskFailure(withoutSecrets("SQL failed on " + connection + ": " + first.getMessage()), e);
    }

    private boolean isBuiltIn() {
        return !"jdbc".equals(connection.type());
    }

    private Driver driver() throws SQLException {
        ClassLoader own = Connector.class.getClassLoader();
        for (ClassLoader classes : isBuiltIn() ? List.of(own) : List.of(bundle.get(), own)) {
            for (Driver driver : drivers(classes)) {
                if (driver.acceptsURL(target.url())) {
                    return driver;
                }
            }
        }
        throw new SQLException("no driver accepts its URL; put the driver's jar in the DAG's folder");
    }

    private Iterable<Driver> drivers(ClassLoader classes) throws SQLException {
        String name = target.driverClass();
        if (name == null) {
            return ServiceLoader.load(Driver.class, classes);
        }
        try {
            return List.of(Class.forName(name, true, classes)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance());
        } catch (ClassNotFoundException _) {
            return List.of();
        } catch (ReflectiveOperationException e) {
            throw new SQLException("its driver cannot be created: " + e, e);
        }
    }

    /** Drivers pass over a property that they do not know, even one that was meant to turn on TLS. */
    private void refuseUnknownExtras(Driver driver) throws SQLException {
        Set<String> unknown = new TreeSet<>(connection.extra().keySet());
        unknown.retainAll(target.properties().keySet());
        if (!unknown.isEmpty()) {
            for (DriverPropertyInfo known : driver.getPropertyInfo(target.url(), new Properties())) {
                unknown.remove(known.name);
            }
        }
        if (!unknown.isEmpty()) {
            throw new SQLException("its driver has no setting for the extras " + unknown + "; remove them, or use the"
                    + " names in the JDBC driver's manual");
        }
    }

    /** MySQL's own clients use TLS where the server has it, unverified. The driver's like mode, allow, verifies. */
    private java.sql.Connection preferringTls(Driver driver, Properties properties) throws SQLException {
        properties.put("sslMode", "trust");
        try {
            return connect(driver, properties);
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                throw e;
            }
            properties.put("sslMode", "disable");
            return connect(driver, properties);
        }
    }

    private java.sql.Connection connect(Driver driver, Properties properties) throws SQLException {
        return requireNonNull(driver.connect(target.url(), properties));
    }

    /** PostgreSQL's driver imposes the JVM's zone, so a laptop would get other dates than Lambda does. */
    private java.sql.Connection inUtc(java.sql.Connection opened) throws SQLException {
        if (dialect().isPostgres() && !ZoneId.systemDefault().normalized().equals(ZoneOffset.UTC)) {
            try (Statement statement = opened.createStatement()) {
                statement.execute("SET TIME ZONE 'UTC'");
            }
        }
        return opened;
    }

    private String withoutSecrets(String message) {
        String masked = connection.password() == null ? message : message.replace(connection.password(), "***");
        for (Matcher secret = SECRET_IN_URL.matcher(isBuiltIn() ? "" : target.url()); secret.find(); ) {
            for (int group = 1; group <= secret.groupCount(); group++) {
                masked = secret.group(group) == null ? masked : masked.replace(secret.group(group), "***");
            }
        }
        return masked;
    }
}
