package io.idlewind.engine.template;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The arguments of a call. Once {@link #bind bound} to a function's parameters, they are read by name. */
record Args(List<Object> positional, Map<String, Object> keywords) {
    static Args of(Object... positional) {
        return new Args(List.of(positional), Map.of());
    }

    /** A parameter named {@code *} takes all remaining arguments, which then stay as they were given. */
    Args bind(String function, List<String> parameters) {
        boolean open = parameters.contains("*");
        int named = parameters.size() - (open ? 1 : 0);
        if (!open && positional.size() > named) {
            throw new Fault(function + "() takes at most " + named + " arguments here, not " + positional.size());
        }
        for (String keyword : keywords.keySet()) {
            if (!open && !parameters.contains(keyword)) {
                throw new Fault(function + "() has no argument '" + keyword + "'; it takes " + parameters);
            }
        }
        Map<String, Object> bound = new LinkedHashMap<>(keywords);
        int given = Math.min(named, positional.size());
        for (int i = 0; i < given; i++) {
            if (bound.put(parameters.get(i), positional.get(i)) != null) {
                throw new Fault(function + "() got '" + parameters.get(i) + "' twice; give it once");
            }
        }
        return new Args(positional.subList(given, positional.size()), bound);
    }

    Args withFirst(Object value) {
        List<Object> all = new ArrayList<>(positional);
        all.add(0, value);
        return new Args(all, keywords);
    }

    Args withoutFirst() {
        return new Args(positional.subList(1, positional.size()), keywords);
    }

    Object get(String name) {
        Object value = keywords.get(name);
        if (value == null) {
            throw new Fault("the argument '" + name + "' is missing; add it");
        }
        return value;
    }

    Object get(String name, Object fallback) {
        return keywords.getOrDefault(name, fallback);
    }

    /** Whether the argument was given, and is not None. */
    boolean has(String name) {
        return Data.peel(get(name, None.NONE)) != None.NONE;
    }

    String text(String name) {
        return Py.text(get(name));
    }

    String text(String name, String fallback) {
        return has(name) ? text(name) : fallback;
    }

    int integer(String name) {
        return Numbers.toInt(get(name));
    }

    int integer(String name, int fallback) {
        return has(name) ? integer(name) : fallback;
    }

    boolean flag(String name) {
        return Py.isTrue(get(name, false));
    }

    boolean holdData() {
        return positional.stream().anyMatch(Data::isIn)
                || keywords.values().stream().anyMatch(Data::isIn);
    }

    Args plain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        keywords.forEach((name, value) -> plain.put(name, Data.plain(value)));
        return new Args(positional.stream().map(Data::plain).toList(), plain);
    }
}
