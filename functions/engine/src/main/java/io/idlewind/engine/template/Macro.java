package io.idlewind.engine.template;

import com.hubspot.jinjava.tree.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code macro}, or the body of a {@code call} block, with the scope that it was defined in. */
record Macro(Definition definition, Rendering rendering, Scope scope) implements PyObject {
    /** Each parameter comes with its default. Extra arguments are taken only by a body that mentions them. */
    record Definition(
            String name,
            Map<String, Expression> parameters,
            boolean takesVarargs,
            boolean takesKwargs,
            List<Node> body) {}

    @Override
    public String type() {
        return "macro";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return name.equals("name") ? definition.name : null;
    }

    @Override
    public boolean tracksData() {
        return true;
    }

    @Override
    public Object call(Args given) {
        List<String> names = new ArrayList<>(definition.parameters.keySet());
        names.add("*");
        Args args = given.bind(definition.name, names);
        Map<String, Object> unused = new LinkedHashMap<>(args.keywords());
        Scope inner = scope.inner();
        Object caller = unused.remove("caller");
        if (caller != null) {
            inner.set("caller", caller);
        }
        definition.parameters.forEach((name, fallback) -> {
            Object value = unused.remove(name);
            inner.set(name, value != null ? value : fallback.evaluate(inner));
        });
        if ((!args.positional().isEmpty() && !definition.takesVarargs)
                || (!unused.isEmpty() && !definition.takesKwargs)) {
            throw new Fault("the macro '" + definition.name + "' got arguments that it does not take; it takes "
                    + definition.parameters.keySet());
        }
        if (definition.takesVarargs) {
            inner.set("varargs", Items.tuple(args.positional().toArray()));
        }
        if (definition.takesKwargs) {
            inner.set("kwargs", ContainerMethods.update(new Dict(), new Args(List.of(), unused)));
        }
        return rendering.nested(() -> rendering.capture(definition.body, inner));
    }
}
