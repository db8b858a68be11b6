package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.operator.Parameter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one task's {@code expand}.
 *
 * @param fixed the task's other keys
 */
record Mapping(Member task, Node fixed, OperatorFinder.Resolved operator, ArgumentBinder arguments, DagScope dag) {
    static Fault nested(Node expand, Member group) {
        return expand.fault("the group '" + group.id
                + "' is mapped, so nothing in it can be; map the group over both lists, or use for_each");
    }

    /** A decorated task maps over its function's parameters, and any other over its operator's. */
    Map<String, Object> read(boolean decorated) {
        if (!fixed.has("expand")) {
            return Map.of();
        }
        Map<String, Object> expand = new LinkedHashMap<>();
        Node written = fixed.get("expand");
        dag.problems().check(() -> {
            written.map()
                    .forEach((key, source) -> dag.problems().check(() -> {
                        if (decorated) {
                            expand.put(Decorators.KWARGS + "/" + key, keyword(key, source));
                        } else {
                            Parameter parameter = parameter(key, source);
                            expand.put(parameter.name(), argument(parameter, source));
                        }
                    }));
            Results.requireWithinLimit(expand, written);
        });
        return Collections.unmodifiableMap(expand);
    }

    private @Nullable Object keyword(String key, Node source) {
        requireNotFixed(fixed.get(Decorators.KWARGS).has(key), source);
        Node items = Results.source(source, task, dag.outline());
        operator.type()
                .parameter(Decorators.KWARGS)
                .ifPresent(kwargs -> dag.templates().check(items, kwargs, task));
        return PlainValues.untyped(items);
    }

    private Parameter parameter(String key, Node source) {
        Parameter parameter = operator.spellings().get(key);
        if (parameter != null) {
            return parameter;
        }
        throw Keys.TASK.has(key)
                ? source.fault(
                        "expand cannot map over " + key
                                + "; map over one of the operator's arguments, or over a group, whose tasks see the item in params")
                : arguments.unknown(key, source, List.of());
    }

    private @Nullable Object argument(Parameter parameter, Node source) {
        arguments.defer(parameter);
        requireNotFixed(
                fixed.map().keySet().stream().map(operator.spellings()::get).anyMatch(parameter::equals), source);
        Node items = Results.source(source, task, dag.outline());
        return items.isList()
                ? items.list().stream()
                        .map(item -> arguments.checked(parameter, item))
                        .toList()
                : PlainValues.untyped(items);
    }

    private static void requireNotFixed(boolean isFixed, Node source) {
        if (isFixed) {
            throw source.fault(source.key() + " is both mapped and fixed; remove one");
        }
    }
}
