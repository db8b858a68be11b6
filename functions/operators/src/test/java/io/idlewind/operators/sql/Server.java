package io.idlewind.operators.sql;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.idlewind.engine.secret.Connections;
import java.nio.file.Path;

/** The databases that the tests run on. `infra/test-databases start` provides the two that are servers. */
enum Server {
    SQLITE,
    POSTGRES,
    MARIADB;

    String uri(Path folder) {
        String uri =
                this == SQLITE ? "sqlite://" + folder.resolve("test.db") : System.getenv("IDLEWIND_TEST_" + name());
        assumeTrue(uri != null, "IDLEWIND_TEST_" + name() + " is not set; see infra/test-databases");
        return uri;
    }

    Connector connector(Path folder) {
        return new Connector(Connections.parse("db", uri(folder)), null, Server.class::getClassLoader);
    }
}
