package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Rewrites a task with a {@code decorator} as a task of the operator that does the same. */
final class Decorators {
    static final String KWARGS = "op_kwargs";

    /** These shape the DAG, whatever the function's parameters are called. */
    private static final Set<String> STRUCTURAL =
            Set.of("decorator", "task_id", "dependencies", "task_group_name", "expand", "partial", "python_callable");

    private Decorators() {}

    /** The operator's name, at the decorator's place. */
    static Node operatorOf(Node decorator, boolean java) {
        String name = Typed.lastPart(decorator.text()).replace("@", "");
        return decorator.with(
                switch (name.endsWith("_task") ? name.substring(0, name.lastIndexOf('_')) : name) {
                    case "task", "python" -> java ? "JavaOperator" : "PythonOperator";
                    case "branch", "branch_python" -> java ? "BranchJavaOperator" : "BranchPythonOperator";
                    case "short_circuit" -> java ? "ShortCircuitJavaOperator" : "ShortCircuitOperator";
                    case "sensor" -> java ? "JavaSensor" : "PythonSensor";
                    default ->
                        throw decorator.fault(
                                "the decorator " + name + " is not supported; "
                                        + (name.startsWith("bash")
                                                ? "use BashOperator"
                                                : "use task, task.branch, task.short_circuit or task.sensor, or run an image with EcsRunTaskOperator"));
                });
    }

    /** The task's keys, with those that are meant for the function gathered in {@code op_kwargs}. */
    static Map<String, Node> gather(
            Member task,
            Map<String, Node> own,
            Map<String, Node> inherited,
            OperatorFinder.Resolved operator,
            DagScope dag) {
        Set<String> declared = declaredParameters(own, inherited, dag);
        Map<String, Node> keys = new LinkedHashMap<>();
        Map<String, Node> kwargs =
                new LinkedHashMap<>(task.body.with(own).get(KWARGS).map());
        own.forEach((key, value) -> {
            boolean forFunction = !operator.takes(key) || (declared.contains(key) && !STRUCTURAL.contains(key));
            (forFunction ? kwargs : keys).put(key, value);
        });
        UnaryOperator<Node> passed = value -> dag.problems()
                .attempt(() -> Results.passed(value, task, dag.outline()))
                .orElse(value);
        kwargs.replaceAll((_, value) -> passed.apply(value));
        if (!kwargs.isEmpty()) {
            keys.put(KWARGS, task.body.get(KWARGS).with(kwargs));
        }
        keys.computeIfPresent(
                "op_args",
                (_, args) -> args.isList()
                        ? args.with(args.list().stream().map(passed).toList())
                        : args);
        boolean stated = keys.containsKey("multiple_outputs") || inherited.containsKey("multiple_outputs");
        Node pushes = keys.getOrDefault("do_xcom_push", inherited.get("do_xcom_push"));
        boolean muted = pushes != null && !pushes.isNull() && !pushes.flag();
        if (!stated && !muted && operator.spellings().containsKey("infer_outputs")) {
            keys.putIfAbsent("infer_outputs", task.body.with(true));
        }
        return keys;
    }

    /** A function with a parameter such as {@code start_date} or {@code email} gets that key, as in dag-factory. */
    private static Set<String> declaredParameters(Map<String, Node> own, Map<String, Node> inherited, DagScope dag) {
        Map<String, Node> keys = new HashMap<>(inherited);
        keys.putAll(own);
        Node all = Node.of(null, "", 0).with(keys);
        String spelling = own.containsKey("python_callable_name") ? "python_callable_name" : "python_callable";
        if (all.get(spelling).isNull()) {
            return Set.of();
        }
        return dag.problems()
                .attempt(
                        () -> dag.functions().parametersOf(dag.functions().read(spelling, all.get(spelling), all::get)))
                .orElse(Set.of());
    }
}
