package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Airflow 2's operators for each database are one operator here, but each inherits only its own connection. */
final class DatabaseConnections {
    private static final String KEY = "conn_id";
    private static final List<String> DATABASES = List.of("postgres", "mysql", "sqlite", "jdbc");

    private DatabaseConnections() {}

    /** The defaults for the operator as it was named, where a PostgresOperator falls back on postgres_default. */
    static Map<String, Node> defaultsFor(Node operator, Map<String, Node> inherited) {
        String database =
                Typed.lastPart(operator.text().strip()).toLowerCase(Locale.ROOT).replace("operator", "");
        if (!DATABASES.contains(database) && !inherited.containsKey(KEY)) {
            return inherited;
        }
        Map<String, Node> defaults = new LinkedHashMap<>(inherited);
        DATABASES.forEach(each -> defaults.remove(each + "_" + KEY));
        if (DATABASES.contains(database)) {
            Node fallback = inherited.getOrDefault(KEY, operator.with(database + "_default"));
            defaults.put(KEY, inherited.getOrDefault(database + "_" + KEY, fallback));
        }
        return defaults;
    }
}
