package io.idlewind.engine.load;

import io.idlewind.api.Alert;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compiles callbacks and e-mail settings to calls of notifiers. */
final class Callbacks {
    private static final Map<Alert.Kind, String> OF_TASK = Map.of(
            Alert.Kind.EXECUTE, "on_execute_callback",
            Alert.Kind.SUCCESS, "on_success_callback",
            Alert.Kind.FAILURE, "on_failure_callback",
            Alert.Kind.RETRY, "on_retry_callback",
            Alert.Kind.SKIPPED, "on_skipped_callback");
    private static final Map<Alert.Kind, String> OF_DAG = Map.of(
            Alert.Kind.SUCCESS, "on_success_callback",
            Alert.Kind.FAILURE, "on_failure_callback",
            Alert.Kind.SLA_MISS, "sla_miss_callback",
            Alert.Kind.DEADLINE, "on_deadline_callback");

    private final DagScope dag;
    private final Map<Node, List<Call>> compiled = new HashMap<>();

    Callbacks(DagScope dag) {
        this.dag = dag;
    }

    Map<Alert.Kind, List<Call>> ofTask(Settings task) {
        Map<Alert.Kind, List<Call>> calls = read(task, OF_TASK);
        List<String> to = task.read("email", Node::texts).orElse(List.of()).stream()
                .flatMap(addresses -> Arrays.stream(addresses.split("[,;]", -1)))
                .map(String::strip)
                .filter(address -> !address.isEmpty())
                .toList();
        for (Alert.Kind kind : List.of(Alert.Kind.FAILURE, Alert.Kind.RETRY)) {
            if (task.flag(kind == Alert.Kind.FAILURE ? "email_on_failure" : "email_on_retry", true) && !to.isEmpty()) {
                List<Call> all = new ArrayList<>(calls.getOrDefault(kind, List.of()));
                all.add(new Call("SmtpNotifier", Map.of("to", to)));
                calls.put(kind, all);
            }
        }
        return calls;
    }

    /** A missed deadline or SLA that has no callback of its own is told as a failure is. */
    Map<Alert.Kind, List<Call>> ofDag(Settings settings, boolean hasDeadline, boolean hasSla) {
        Map<Alert.Kind, List<Call>> calls = read(settings, OF_DAG);
        if (!hasDeadline && calls.containsKey(Alert.Kind.DEADLINE)) {
            dag.problems()
                    .warn(
                            settings.get("on_deadline_callback"),
                            "on_deadline_callback is never called; give the DAG a deadline");
        }
        List<Call> failure = calls.get(Alert.Kind.FAILURE);
        if (failure != null && hasDeadline) {
            calls.putIfAbsent(Alert.Kind.DEADLINE, failure);
        }
        if (failure != null && hasSla) {
            calls.putIfAbsent(Alert.Kind.SLA_MISS, failure);
        }
        return calls;
    }

    private Map<Alert.Kind, List<Call>> read(Settings settings, Map<Alert.Kind, String> keys) {
        Map<Alert.Kind, List<Call>> calls = new EnumMap<>(Alert.Kind.class);
        keys.forEach((kind, key) -> {
            settings.read(
                            key,
                            node -> node.key().endsWith("_name")
                                    ? List.of(function(dag.functions().read(node.key(), node, settings::get), Map.of()))
                                    : compiled.computeIfAbsent(
                                            node,
                                            written -> written.list().stream()
                                                    .map(this::call)
                                                    .toList()))
                    .filter(list -> !list.isEmpty())
                    .ifPresent(list -> calls.put(kind, list));
        });
        settings.own().forEach((key, file) -> {
            if (key.endsWith("_callback_file")
                    && keys.containsValue(key.replaceFirst("_file$", ""))
                    && settings.get(key.replaceFirst("_file$", "")).isNull()) {
                dag.problems()
                        .error(
                                file,
                                key + " has no " + key.replaceFirst("_file$", "_name") + "; add the function's name");
            }
        });
        return calls;
    }

    private Call call(Node callback) {
        Map<String, Node> keys = new LinkedHashMap<>(callback.isMap() ? callback.map() : Map.of());
        Node path = callback.isMap() ? keys.remove(Typed.is(callback) ? Typed.TYPE : "callback") : callback;
        if (path == null) {
            throw callback.fault(
                    callback.key() + " names nothing to call; add callback: with a notifier or a function");
        }
        Optional<OperatorFinder.Resolved> notifier = dag.workspace()
                .operators()
                .find(path)
                .filter(_ -> !dag.functions().isInBundle(path.text()));
        if (notifier.isEmpty() && !path.text().matches("airflow\\..*|[A-Z]\\w*")) {
            return function(dag.functions().read(path), keys);
        }
        OperatorFinder.Resolved operator =
                notifier.orElseGet(() -> dag.workspace().operators().require(path));
        ArgumentBinder arguments = new ArgumentBinder(operator, dag, null);
        arguments.bind(keys, Map.of());
        keys.forEach((key, value) -> {
            if (!operator.spellings().containsKey(key)) {
                dag.problems().error(arguments.unknown(key, value, List.of()));
            }
        });
        return arguments.call(callback);
    }

    private Call function(String reference, Map<String, Node> kwargs) {
        kwargs.values()
                .forEach(value -> value.forEachText(text -> dag.templates().template(text, null)));
        return new Call(
                "FunctionCallback",
                new TreeMap<>(Map.of("function", reference, "kwargs", PlainValues.untypedMap(kwargs))));
    }
}
