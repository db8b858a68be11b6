package io.idlewind.engine.template;

import java.util.ArrayList;
import java.util.List;

/** The left side of {@code set}, {@code for} or {@code with}. */
interface Target {
    void assign(Object value, Scope scope);

    /** A name, a namespace's attribute, or several targets to unpack into. */
    static Target parse(Lexer tokens) {
        List<Target> targets = new ArrayList<>();
        do {
            targets.add(single(tokens));
        } while (tokens.skip(","));
        return targets.size() == 1
                ? targets.getFirst()
                : (value, scope) -> {
                    List<Object> parts = Py.iterate(value);
                    if (parts.size() != targets.size()) {
                        throw new Fault("cannot unpack " + parts.size() + " values into " + targets.size()
                                + " names; to loop over a dict's pairs, use .items()");
                    }
                    for (int i = 0; i < parts.size(); i++) {
                        targets.get(i).assign(parts.get(i), scope);
                    }
                };
    }

    private static Target single(Lexer tokens) {
        if (tokens.skip("(")) {
            Target inner = parse(tokens);
            tokens.expect(")");
            return inner;
        }
        String name = tokens.name();
        if (!tokens.skip(".")) {
            return (value, scope) -> scope.set(name, value);
        }
        String attribute = tokens.name();
        return (value, scope) -> {
            if (!(Py.defined(scope.get(name)) instanceof Globals.Namespace namespace)) {
                throw new Fault("only a namespace's attributes can be set; make '" + name + "' with namespace()");
            }
            namespace.attributes().put(attribute, value);
        };
    }
}
