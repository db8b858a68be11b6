package io.idlewind.engine.load;

import io.idlewind.api.Branch;
import io.idlewind.api.ExternalJob;
import io.idlewind.api.Sensor;
import io.idlewind.api.ShortCircuit;
import io.idlewind.api.TriggerRule;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.definition.TaskDefinition.Capacity;
import io.idlewind.engine.definition.TaskDefinition.Kind;
import io.idlewind.engine.definition.TaskDefinition.Past;
import io.idlewind.engine.definition.TaskDefinition.Push;
import io.idlewind.engine.definition.TaskDefinition.Retry;
import io.idlewind.engine.definition.TaskDefinition.Role;
import io.idlewind.engine.definition.TaskDefinition.Sensing;
import io.idlewind.engine.load.tree.Node;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A task whose own keys are compiled. Its upstream tasks and priority follow once all the tasks are known. */
final class TaskDraft {
    final TaskCall call;
    final Role role;
    final TriggerRule rule;
    final int weight;
    final Priorities.Rule weightRule;

    private final Member member;
    private final Settings settings;
    private final DagScope dag;

    TaskDraft(Member member, Map<String, Node> inherited, DagScope dag) {
        this.member = member;
        this.dag = dag;
        call = TaskCall.compile(member, inherited, dag);
        settings = call.settings();
        settings.warnOfUnsupported(call.operator().spellings()::containsKey);
        role = role();
        rule = rule();
        weight = settings.whole("priority_weight", Integer.MIN_VALUE).orElse(1);
        weightRule = settings.read("weight_rule", node -> constant(node, Priorities.Rule.values()))
                .orElse(Priorities.Rule.DOWNSTREAM);
    }

    /**
     * Reads the rest.
     *
     * @param params what its groups add to the DAG's
     */
    TaskDefinition finish(
            List<String> upstream, int priority, Map<String, Node> params, Window window, Callbacks callbacks) {
        Kind kind = kind();
        checkMapping(kind);
        settings.read("map_index_template", node -> node.with(node.text()))
                .ifPresent(template -> dag.templates().template(template, member));
        Window own = window.within(settings);
        return new TaskDefinition(
                member.id,
                member.parent == null ? null : member.parent.id,
                member.body.line(),
                call.call(),
                kind,
                upstream,
                rule,
                role,
                call.expand(),
                settings.text("map_index_template").orElse(null),
                params(params),
                retry(),
                settings.timeout("execution_timeout").orElse(null),
                call.operator().is(Sensor.class) ? sensing() : null,
                capacity(priority),
                past(),
                push(),
                Objects.equals(own.start(), window.start()) ? null : own.start(),
                Objects.equals(own.end(), window.end()) ? null : own.end(),
                settings.duration("sla").orElse(null),
                settings.read("outlets", dag.assets()::outlets).orElse(List.of()),
                callbacks.ofTask(settings),
                settings.read("owner", node -> String.join(", ", node.texts())).orElse("airflow"),
                settings.text("doc_md").orElse(null));
    }

    private Kind kind() {
        OperatorFinder.Resolved operator = call.operator();
        if (operator.is(ShortCircuit.class)) {
            Object all = call.call().arguments().get("ignore_downstream_trigger_rules");
            return String.valueOf(all).equalsIgnoreCase("false") || Objects.equals(all, 0)
                    ? Kind.BRANCH
                    : Kind.SHORT_CIRCUIT;
        }
        if (operator.is(Branch.class)) {
            return Kind.BRANCH;
        }
        if (operator.is(ExternalJob.class)) {
            return Kind.EXTERNAL_JOB;
        }
        return operator.is(Sensor.class) ? Kind.SENSOR : Kind.PLAIN;
    }

    private void checkMapping(Kind kind) {
        if (call.expand().isEmpty()) {
            return;
        }
        Node expand = member.body.get("expand");
        member.mappedGroup().ifPresent(group -> dag.problems().error(Mapping.nested(expand, group)));
        if (kind == Kind.BRANCH || kind == Kind.SHORT_CIRCUIT) {
            dag.problems()
                    .error(
                            expand,
                            "a branch or short circuit cannot be mapped by itself; put it in a group with the tasks below it, and map the group");
        }
    }

    private Role role() {
        boolean setup = settings.flag("is_setup", false);
        boolean teardown = settings.flag("is_teardown", false);
        boolean vital = settings.flag("on_failure_fail_dagrun", false);
        if (setup && teardown) {
            dag.problems().error(settings.get("is_teardown"), "a task is both a setup and a teardown; remove one");
        } else if (vital && !teardown && settings.own().containsKey("on_failure_fail_dagrun")) {
            dag.problems()
                    .error(
                            settings.get("on_failure_fail_dagrun"),
                            "on_failure_fail_dagrun is only for a teardown; add is_teardown: true, or remove it");
        }
        if (teardown) {
            return vital ? Role.VITAL_TEARDOWN : Role.TEARDOWN;
        }
        return setup ? Role.SETUP : Role.WORK;
    }

    private TriggerRule rule() {
        Optional<TriggerRule> written = settings.read("trigger_rule", node -> switch (node.text()) {
            case "dummy" -> TriggerRule.ALWAYS;
            case "none_failed_or_skipped" -> TriggerRule.NONE_FAILED_MIN_ONE_SUCCESS;
            default -> constant(node, TriggerRule.values());
        });
        if (!role.isTeardown()) {
            return written.orElse(TriggerRule.ALL_SUCCESS);
        }
        if (settings.own().containsKey("trigger_rule")
                && written.filter(other -> other != TriggerRule.ALL_DONE_SETUP_SUCCESS)
                        .isPresent()) {
            dag.problems()
                    .error(
                            settings.get("trigger_rule"),
                            "a teardown's rule is always all_done_setup_success; remove trigger_rule");
        }
        return TriggerRule.ALL_DONE_SETUP_SUCCESS;
    }

    /** Reads {@code all_done}, or Python's {@code TriggerRule.ALL_DONE}. */
    private static <E extends Enum<E>> E constant(Node node, E[] constants) {
        String name = Typed.lastPart(node.text());
        for (E constant : constants) {
            if (constant.name().equalsIgnoreCase(name)) {
                return constant;
            }
        }
        List<String> names = Arrays.stream(constants)
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        throw node.fault("there is no " + node.key() + " '" + node.text() + "'; "
                + Spelling.advice(name, names, "use one of " + String.join(", ", names)));
    }

    private Map<String, Object> params(Map<String, Node> ofGroups) {
        Node own = settings.own().get("params");
        if (own == null && ofGroups.isEmpty()) {
            return Map.of();
        }
        ofGroups.values().forEach(param -> dag.inherited().spendOn(param, param));
        Map<String, Node> all = new LinkedHashMap<>(ofGroups);
        dag.problems().check(() -> all.putAll(own == null ? Map.of() : own.map()));
        Map<String, Object> values = new LinkedHashMap<>();
        ParamReader.read(member.body.with(all), dag.problems()).forEach((name, param) -> {
            values.put(name, param.value());
            if (param.required() || !param.schema().isEmpty()) {
                dag.problems()
                        .warn(
                                member.body.with(all).get(name),
                                "only the default of a task's param counts; declare " + name
                                        + " in the DAG's params to have conf checked");
            }
        });
        return Collections.unmodifiableMap(values);
    }

    private Retry retry() {
        double backoff =
                settings.read("retry_exponential_backoff", TaskDraft::factor).orElse(1.0);
        return new Retry(
                settings.whole("retries", 0).orElse(0),
                settings.duration("retry_delay").orElse(Duration.ofMinutes(5)),
                backoff,
                settings.duration("max_retry_delay").orElse(null));
    }

    private static double factor(Node node) {
        if (!(node.scalar() instanceof Number number)) {
            return node.flag() ? 2 : 1;
        }
        if (number.doubleValue() != 0 && number.doubleValue() < 1) {
            throw node.mustBe("true, false or a factor of 1 or more");
        }
        return Math.max(1, number.doubleValue());
    }

    /** Airflow's two modes of a sensor. */
    private enum Mode {
        POKE,
        RESCHEDULE
    }

    private Sensing sensing() {
        boolean soft = settings.flag("soft_fail", false);
        boolean never = settings.flag("never_fail", false);
        if (soft && never) {
            dag.problems().error(settings.get("never_fail"), "soft_fail and never_fail exclude each other; remove one");
        }
        return new Sensing(
                settings.duration("poke_interval").orElse(Duration.ofMinutes(1)),
                settings.duration("timeout").orElse(Duration.ofDays(7)),
                settings.read("mode", node -> constant(node, Mode.values())).orElse(Mode.POKE) == Mode.POKE,
                soft,
                settings.flag("silent_fail", false),
                never,
                settings.flag("exponential_backoff", false),
                settings.duration("max_wait").orElse(null));
    }

    private Capacity capacity(int priority) {
        return new Capacity(
                settings.text("pool")
                        .filter(pool -> !pool.isBlank() && !pool.equals("default_pool"))
                        .orElse(null),
                settings.whole("pool_slots", 1).orElse(1),
                priority,
                settings.whole("max_active_tis_per_dag", 1).orElse(null),
                settings.whole("max_active_tis_per_dagrun", 1).orElse(null));
    }

    private Past past() {
        boolean itself = settings.flag("depends_on_past", false);
        if (settings.flag("wait_for_downstream", false)) {
            return Past.ITSELF_AND_DOWNSTREAM;
        }
        return itself ? Past.ITSELF : Past.NOTHING;
    }

    private Push push() {
        boolean entries = settings.flag("multiple_outputs", false);
        if (!settings.flag("do_xcom_push", true)) {
            return Push.NOTHING;
        }
        return entries ? Push.RESULT_AND_ENTRIES : Push.RESULT;
    }
}
