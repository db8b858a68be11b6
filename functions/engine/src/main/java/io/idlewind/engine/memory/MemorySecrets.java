package io.idlewind.engine.memory;

import io.idlewind.engine.port.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** Variables and connections that last as long as the process. */
public final class MemorySecrets implements Secrets {
    private final Map<String, String> variables = new ConcurrentSkipListMap<>();
    private final Map<String, String> connections = new ConcurrentSkipListMap<>();

    @Override
    public Optional<String> get(Kind kind, String name) {
        return Optional.ofNullable(of(kind).get(name));
    }

    @Override
    public List<String> names(Kind kind) {
        return List.copyOf(of(kind).keySet());
    }

    @Override
    public void put(Kind kind, String name, String value) {
        of(kind).put(name, value);
    }

    @Override
    public boolean delete(Kind kind, String name) {
        return of(kind).remove(name) != null;
    }

    private Map<String, String> of(Kind kind) {
        return kind == Kind.VARIABLE ? variables : connections;
    }
}
