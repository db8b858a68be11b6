package io.idlewind.engine.load;

import io.idlewind.api.FunctionRef;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.operator.Conversions;
import io.idlewind.engine.operator.Parameter;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds keys to an operator's parameters, and checks them against its declaration. */
final class ArgumentBinder {
    private final OperatorFinder.Resolved operator;
    private final DagScope dag;
    private final @Nullable Member task;
    private final Map<String, Object> values = new TreeMap<>();
    private final Set<String> given = new HashSet<>();
    private boolean complete = true;

    /** The task is null for a callback. */
    ArgumentBinder(OperatorFinder.Resolved operator, DagScope dag, @Nullable Member task) {
        this.operator = operator;
        this.dag = dag;
        this.task = task;
    }

    /** Takes the keys that the operator has a parameter for. An own key beats an inherited one of any spelling. */
    void bind(Map<String, Node> own, Map<String, Node> inherited) {
        Function<String, Node> files = key -> own.getOrDefault(key, inherited.getOrDefault(key, Node.of(null, "", 0)));
        Map<String, String> spelled = new HashMap<>();
        own.forEach((key, node) -> {
            Parameter parameter = valueParameter(key);
            String other = parameter == null || node.isNull() ? null : spelled.put(parameter.name(), key);
            if (other != null) {
                dag.problems().error(node, other + " and " + key + " set the same argument; remove one");
            } else if (parameter != null && !(node.isNull() && spelled.containsKey(parameter.name()))) {
                bind(parameter, key, node, files);
            }
        });
        inherited.forEach((key, node) -> {
            Parameter parameter = valueParameter(key);
            if (parameter != null && !given.contains(parameter.name())) {
                dag.inherited().spendOn(node, node);
                bind(parameter, key, node, files);
            }
        });
        own.forEach((key, node) -> {
            Parameter parameter = operator.spellings().get(key);
            if (parameter != null && isFileKey(key, parameter) && given.add(parameter.name())) {
                complete = false;
                dag.problems()
                        .error(
                                node,
                                key + " has no " + key.replaceFirst("_file$", "_name") + "; add the function's name");
            }
        });
    }

    private @Nullable Parameter valueParameter(String key) {
        Parameter parameter = operator.spellings().get(key);
        return parameter == null || isFileKey(key, parameter) ? null : parameter;
    }

    private static boolean isFileKey(String key, Parameter parameter) {
        return key.endsWith("_file") && parameter.type().equals(FunctionRef.class);
    }

    private void bind(Parameter parameter, String key, Node node, Function<String, Node> files) {
        given.add(parameter.name());
        try {
            if (node.isNull() && parameter.required()) {
                throw node.fault(key + " is empty; give it a value");
            }
            boolean function = parameter.type().equals(FunctionRef.class) && !node.isNull();
            values.put(parameter.name(), function ? dag.functions().read(key, node, files) : checked(parameter, node));
        } catch (Fault fault) {
            complete = false;
            dag.problems().error(fault);
        }
    }

    /** The value of one instance of a mapped argument, or of a plain one. */
    @Nullable
    Object checked(Parameter parameter, Node node) {
        if (Results.isPlaceholder(node)) {
            complete = false;
            return PlainValues.untyped(node);
        }
        if (parameter.type().equals(FunctionRef.class) && !node.isNull()) {
            return dag.functions().read(node);
        }
        Object value = PlainValues.of(node, parameter.type());
        PlainValues.forEachResult(value, _ -> complete = false);
        if (dag.templates().check(node, parameter, task)) {
            complete = false;
            return value;
        }
        try {
            Conversions.convert(value, parameter.type());
        } catch (IllegalArgumentException e) {
            String message = String.valueOf(e.getMessage());
            throw node.fault(parameter.name() + " " + message + (message.contains(";") ? "" : "; correct its value"));
        }
        return value;
    }

    /** Notes that a parameter gets its value only when the task runs. */
    void defer(Parameter parameter) {
        given.add(parameter.name());
        complete = false;
    }

    Fault unknown(String key, Node place, Collection<String> otherKeys) {
        Set<String> names = new HashSet<>(otherKeys);
        names.addAll(operator.spellings().keySet());
        // The argument that was meant is not reported as missing too.
        Spelling.nearest(key, names).map(operator.spellings()::get).ifPresent(this::defer);
        String taken =
                operator.type().parameters().stream().map(Parameter::name).collect(Collectors.joining(", "));
        return place.fault(Typed.lastPart(operator.name()) + " has no argument '" + key + "'; "
                + Spelling.advice(key, names, taken.isEmpty() ? "remove it" : "it takes " + taken));
    }

    /** Checks the arguments as a whole, with the operator's own constructor if they are all known by now. */
    Call call(Node place) {
        for (Parameter parameter : operator.type().parameters()) {
            if (parameter.required() && !given.contains(parameter.name())) {
                complete = false;
                dag.problems()
                        .error(
                                place,
                                Typed.lastPart(operator.name()) + " needs the argument " + parameter.name()
                                        + "; add it");
            }
        }
        if (complete) {
            try {
                operator.type().create(values);
            } catch (BadInput e) {
                dag.problems().error(place, Typed.lastPart(operator.name()) + ": " + e.getMessage());
            }
        }
        return new Call(operator.name(), values);
    }
}
