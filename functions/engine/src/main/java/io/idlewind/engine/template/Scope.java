package io.idlewind.engine.template;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The variables of one block, inside those of the blocks around it. */
final class Scope {
    private final Function<String, @Nullable Object> outer;
    private final Map<String, Object> variables = new HashMap<>();

    Scope(Function<String, @Nullable Object> outer) {
        this.outer = outer;
    }

    Scope inner() {
        return new Scope(this::find);
    }

    Object get(String name) {
        Object value = find(name);
        return value != null ? value : new Undefined("'" + name + "' is undefined");
    }

    /** A variable that this very block has set. */
    @Nullable
    Object own(String name) {
        return variables.get(name);
    }

    void set(String name, Object value) {
        variables.put(name, value);
    }

    private @Nullable Object find(String name) {
        Object value = variables.get(name);
        return value != null ? value : outer.apply(name);
    }
}
