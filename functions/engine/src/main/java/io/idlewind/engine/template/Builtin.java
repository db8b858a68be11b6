package io.idlewind.engine.template;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function, or a method bound to its object. */
record Builtin(String name, boolean tracksData, Function<Args, Object> body) implements PyObject {
    @Override
    public String type() {
        return "function (" + name + ")";
    }

    @Override
    public @Nullable Object attribute(String attribute) {
        return null;
    }

    @Override
    public Object call(Args args) {
        return body.apply(args);
    }
}
