package io.idlewind.engine.secret;

import io.idlewind.engine.port.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Puts {@code AIRFLOW_VAR_<NAME>} and {@code AIRFLOW_CONN_<ID>} before the stored secrets. Changes go to the store. */
public final class EnvironmentSecrets implements Secrets {
    private final Map<String, String> environment;
    private final Secrets stored;

    public EnvironmentSecrets(Map<String, String> environment, Secrets stored) {
        this.environment = environment;
        this.stored = stored;
    }

    @Override
    public Optional<String> get(Kind kind, String name) {
        return fromEnvironment(kind, name).or(() -> stored.get(kind, name));
    }

    /** Those that only the environment gives are listed in lower case. */
    @Override
    public List<String> names(Kind kind) {
        Set<String> names = new TreeSet<>(stored.names(kind));
        Set<String> listed = names.stream().map(name -> key(kind, name)).collect(Collectors.toSet());
        environment.keySet().stream()
                .filter(key -> key.startsWith(prefix(kind)) && !listed.contains(key))
                .map(key -> key.substring(prefix(kind).length()).toLowerCase(Locale.ROOT))
                .filter(name -> fromEnvironment(kind, name).isPresent())
                .forEach(names::add);
        return List.copyOf(names);
    }

    @Override
    public void put(Kind kind, String name, String value) {
        stored.put(kind, name, value);
    }

    @Override
    public boolean delete(Kind kind, String name) {
        return stored.delete(kind, name);
    }

    private Optional<String> fromEnvironment(Kind kind, String name) {
        // As in Airflow, a variable may be empty, but an empty connection is no connection.
        return Optional.ofNullable(environment.get(key(kind, name)))
                .filter(value -> kind == Kind.VARIABLE || !value.isEmpty());
    }

    private static String key(Kind kind, String name) {
        return prefix(kind) + name.toUpperCase(Locale.ROOT);
    }

    private static String prefix(Kind kind) {
        return kind == Kind.VARIABLE ? "AIRFLOW_VAR_" : "AIRFLOW_CONN_";
    }
}
