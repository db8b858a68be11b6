package io.idlewind.engine.template;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A fixed set of names, such as {@code macros} or {@code dag_run}, looked up when asked for. */
record Members(
        String type,
        Function<String, @Nullable Object> members,
        @Nullable Function<Args, Object> constructor) implements PyObject {
    Members(String type, Function<String, @Nullable Object> members) {
        this(type, members, null);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return members.apply(name);
    }

    @Override
    public Object call(Args args) {
        return constructor == null ? PyObject.super.call(args) : constructor.apply(args);
    }
}
