package io.idlewind.engine.load;

import io.idlewind.api.Sensor;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.operator.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a task runs: its operator, arguments and mapping.
 *
 * @param settings the task's keys, with {@code partial} merged in and without those that went to a function
 */
record TaskCall(OperatorFinder.Resolved operator, Call call, Map<String, Object> expand, Settings settings) {
    /** Throws a fault only if there is no operator to check the rest against. */
    static TaskCall compile(Member task, Map<String, Node> inherited, DagScope dag) {
        Problems problems = dag.problems();
        Map<String, Node> own = ownKeys(task, problems);
        Node written = task.body.with(own.containsKey("operator") || own.containsKey("decorator") ? own : inherited);
        if (own.containsKey("expand_kwargs")) {
            throw own.get("expand_kwargs")
                    .fault("expand_kwargs is not supported; use expand over a list of maps for op_kwargs or env,"
                            + " or repeat the task with for_each");
        }
        boolean decorated = !written.get("decorator").isNull();
        if (decorated == !written.get("operator").isNull()) {
            throw task.body.fault(
                    decorated
                            ? "a task has both operator and decorator; remove one"
                            : own.keySet().stream()
                                    .filter(key -> Spelling.nearest(key, List.of("operator", "decorator"))
                                            .isPresent())
                                    .findFirst()
                                    .map(key -> "a task has no operator; correct the spelling of '" + key + "'")
                                    .orElse("a task has no operator; add one, such as operator: BashOperator"));
        }
        OperatorFinder.Resolved operator = dag.workspace()
                .operators()
                .require(
                        decorated
                                ? Decorators.operatorOf(
                                        written.get("decorator"), own.containsKey(ArgumentKeys.JAVA_CALLABLE))
                                : written.get("operator"));
        if (decorated) {
            own = Decorators.gather(task, own, inherited, operator, dag);
        }
        if (own.containsKey("variables_as_arguments")) {
            own = withVariables(task.body.with(own), operator);
        }

        ArgumentBinder arguments = new ArgumentBinder(operator, dag, task);
        Map<String, Object> expand = new Mapping(task, task.body.with(own), operator, arguments, dag).read(decorated);
        boolean isSql = !decorated && operator.takes("conn_id") && operator.takes("postgres_conn_id");
        arguments.bind(own, isSql ? DatabaseConnections.defaultsFor(written.get("operator"), inherited) : inherited);
        own.forEach((key, value) -> {
            if (!operator.takes(key)) {
                problems.error(arguments.unknown(
                        key, value, operator.is(Sensor.class) ? sensorKeys() : Keys.TASK.spellings()));
            }
        });
        return new TaskCall(
                operator,
                arguments.call(task.body),
                expand,
                new Settings(task.body, Keys.TASK, own, inherited, problems));
    }

    private static List<String> sensorKeys() {
        return Stream.concat(Keys.TASK.spellings().stream(), Keys.SENSOR.spellings().stream())
                .toList();
    }

    private static Map<String, Node> ownKeys(Member task, Problems problems) {
        if (!task.body.has("partial")) {
            return task.body.map();
        }
        Map<String, Node> own = new LinkedHashMap<>(task.body.map());
        problems.check(() -> task.body.get("partial").map().forEach((key, value) -> {
            if (own.put(key, value) != null) {
                problems.error(value, key + " is both in partial and beside it; remove one");
            }
        }));
        return own;
    }

    /** dag-factory reads these variables while loading. A template reads them when the task runs, and stores no secret. */
    private static Map<String, Node> withVariables(Node task, OperatorFinder.Resolved operator) {
        Map<String, Node> keys = new LinkedHashMap<>(task.map());
        for (Node pair : task.get("variables_as_arguments").list()) {
            String attribute = pair.get("attribute").text();
            Parameter parameter = operator.spellings().get(attribute);
            if (parameter == null || !parameter.templated()) {
                throw pair.fault("a variable cannot give " + attribute
                        + ", which is not a template field; use $NAME from the environment");
            }
            String variable =
                    Substitution.literal(pair.with(pair.get("variable").text()));
            String value = "{{ var.value.get(" + variable + ") }}";
            Node fallback = task.get(attribute);
            keys.put(
                    attribute,
                    pair.with(
                            fallback.isNull()
                                    ? value
                                    : "{% if var.value.get(" + variable + ", none) is none %}" + fallback.text()
                                            + "{% else %}" + value + "{% endif %}"));
        }
        return keys;
    }
}
