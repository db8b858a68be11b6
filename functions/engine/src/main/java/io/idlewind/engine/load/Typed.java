package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value written as a Python call: {@code {__type__: datetime.timedelta, minutes: 5}}. Nothing is ever called.
 *
 * @param path the class as written
 */
record Typed(String path, Node node) {
    static final String TYPE = "__type__";
    static final String POSITIONAL = "__args__";

    static boolean is(Node node) {
        return node.has(TYPE);
    }

    static boolean is(Node node, String... names) {
        return is(node) && List.of(names).contains(of(node).name());
    }

    static Typed of(Node node) {
        return new Typed(node.get(TYPE).text(), node);
    }

    /** The last part of a dotted path. */
    static String lastPart(String path) {
        return path.substring(path.lastIndexOf('.', path.length() - 2) + 1).strip();
    }

    String name() {
        return lastPart(path);
    }

    /** The arguments as a map, given the names of all that the class takes, in order. */
    Node arguments(String... names) {
        Map<String, Node> named = named();
        List<Node> positional = node.get(POSITIONAL).list();
        if (positional.size() > names.length) {
            throw node.fault(
                    name() + " takes at most " + names.length + " arguments; remove the rest of " + POSITIONAL);
        }
        named.forEach((key, value) -> {
            if (!List.of(names).contains(key)) {
                throw value.fault(name() + " has no argument '" + key + "' here; "
                        + Spelling.advice(
                                key,
                                List.of(names),
                                names.length == 0 ? "remove it" : "it takes " + String.join(", ", names)));
            }
        });
        for (int i = 0; i < positional.size(); i++) {
            named.put(names[i], positional.get(i));
        }
        return node.with(named);
    }

    /** The arguments that are given by name. */
    Map<String, Node> named() {
        Map<String, Node> named = new LinkedHashMap<>(node.map());
        named.remove(TYPE);
        named.remove(POSITIONAL);
        return named;
    }
}
