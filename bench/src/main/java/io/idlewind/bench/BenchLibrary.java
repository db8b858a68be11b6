package io.idlewind.bench;

import io.idlewind.api.Library;
import java.util.List;

/** The benchmark's operators. */
public final class BenchLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(Noop.class, Count.class, Each.class);
    }
}
