package io.idlewind.operators.sql;

import io.idlewind.api.Connection;
import io.idlewind.api.hook.ConnectionCheck;
import java.sql.DatabaseMetaData;
import java.util.Set;

/** Tries a database's connection by signing in. */
public final class DatabaseCheck implements ConnectionCheck {
    @Override
    public Set<String> types() {
        return Target.TYPES;
    }

    @Override
    public String check(Connection connection) {
        Connector connector =
                new Connector(connection, null, () -> Thread.currentThread().getContextClassLoader());
        try (Database database = new Database(connector)) {
            return database.call(() -> {
                DatabaseMetaData server = database.jdbc().getMetaData();
                return server.getDatabaseProductName() + " " + server.getDatabaseProductVersion();
            });
        }
    }
}
