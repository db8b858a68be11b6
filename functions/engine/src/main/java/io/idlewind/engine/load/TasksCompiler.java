package io.idlewind.engine.load;

import com.google.common.base.Suppliers;
import io.idlewind.api.TriggerRule;
import io.idlewind.engine.definition.GroupDefinition;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compiles a DAG's groups and tasks, and what lies between them. */
final class TasksCompiler {
    private final DagScope dag;
    private final Outline outline;
    private final Problems problems;
    private final Dependencies dependencies;
    private final Inherited top;
    private final Map<Member, Inherited> inherited = new HashMap<>();
    private final List<GroupDefinition> groups = new ArrayList<>();
    private final Map<Member, TaskDraft> drafts = new HashMap<>();

    /**
     * What a task gets from around it.
     *
     * @param params those of its groups' {@code default_args}, which add up rather than replace each other
     */
    private record Inherited(Map<String, Node> args, Map<String, Node> params) {}

    TasksCompiler(DagScope dag, Map<String, Node> defaultArgs) {
        this.dag = dag;
        outline = dag.outline();
        problems = dag.problems();
        dependencies = new Dependencies(outline);
        top = new Inherited(defaultArgs, Map.of());
        outline.groups.forEach(this::addGroup);
        outline.tasks.forEach(this::addTask);
        checkDefaultArgs();
    }

    /** Each after its parent, and otherwise by id. */
    List<GroupDefinition> groups() {
        return groups.stream()
                .sorted(Comparator.comparing(group -> outline.withId(group.id()).orElseThrow().path))
                .toList();
    }

    List<TaskDefinition> tasks(Window window, Callbacks callbacks, boolean failFast) {
        Optional<List<Member>> sorted = problems.attempt(() -> {
            dependencies.connect(this::roleOf);
            return dependencies.order();
        });
        List<Member> order = sorted.orElse(outline.tasks);
        Supplier<Reach> ancestors = Suppliers.memoize(() -> new Reach(order, dependencies::upstream));
        int[] weights = new int[order.size()];
        drafts.forEach((task, draft) -> weights[task.index] = draft.weight);
        Priorities priorities = new Priorities(
                weights, Suppliers.memoize(() -> new Reach(order.reversed(), dependencies::downstream)), ancestors);

        List<TaskDefinition> tasks = new ArrayList<>();
        for (Member task : order) {
            TaskDraft draft = drafts.get(task);
            if (draft != null) {
                checkRule(task, draft, failFast);
                List<String> upstream = dependencies.upstream(task).stream()
                        .map(above -> above.id)
                        .sorted()
                        .toList();
                int priority = sorted.isPresent() ? priorities.of(task, draft.weightRule) : 0;
                tasks.add(draft.finish(upstream, priority, around(task).params(), window, callbacks));
            }
        }
        if (sorted.isPresent()) {
            dag.templates().checkPulls(outline, ancestors);
        }
        return tasks;
    }

    private Inherited around(Member member) {
        return inherited.getOrDefault(member.parent, top);
    }

    private TaskDefinition.Role roleOf(Member task) {
        TaskDraft draft = drafts.get(task);
        return draft == null ? TaskDefinition.Role.WORK : draft.role;
    }

    private void addGroup(Member group) {
        Settings settings = new Settings(group.body, Keys.GROUP, group.body.map(), Map.of(), problems);
        settings.checkKeys("a group");
        Map<String, Node> args = settings.read("default_args", Node::map).orElse(Map.of());
        Map<String, Node> params = new LinkedHashMap<>(around(group).params());
        problems.check(() -> params.putAll(group.body.with(args).get("params").map()));
        inherited.put(group, new Inherited(Defaults.over(args, around(group).args(), Keys.TASK), params));

        dependencies.dependOn(settings.get("dependencies"), group, problems);
        Map<String, Object> expand =
                settings.read("expand", node -> expansion(node, group)).orElse(Map.of());
        groups.add(new GroupDefinition(
                group.id,
                group.parent == null ? null : group.parent.id,
                settings.text("tooltip").orElse(null),
                expand));
    }

    private Map<String, Object> expansion(Node written, Member group) {
        Map<String, Object> expand = new LinkedHashMap<>();
        written.map()
                .forEach((name, source) ->
                        expand.put(name, PlainValues.untyped(Results.source(source, group, outline))));
        Optional<Member> mapped = group.mappedGroup();
        if (mapped.isPresent() && !expand.isEmpty()) {
            throw Mapping.nested(written, mapped.get());
        }
        Results.requireWithinLimit(expand, written);
        Results.link(expand.values(), group, outline, dependencies);
        return expand;
    }

    private void addTask(Member task) {
        Map<String, Node> args = around(task).args();
        dependencies.dependOn(task.body.get("dependencies"), task, problems);
        problems.check(() -> {
            TaskDraft draft = new TaskDraft(task, args, dag);
            drafts.put(task, draft);
            Results.link(
                    List.of(
                            draft.call.call().arguments().values(),
                            draft.call.expand().values()),
                    task,
                    outline,
                    dependencies);
        });
    }

    private void checkRule(Member task, TaskDraft draft, boolean failFast) {
        if (draft.role.isTeardown() || draft.rule == TriggerRule.ALL_SUCCESS) {
            return;
        }
        Node place = draft.call.settings().get("trigger_rule");
        if (failFast && draft.rule != TriggerRule.ALL_DONE_SETUP_SUCCESS) {
            problems.error(
                    place,
                    "under fail_fast no task runs after a failure, so " + draft.rule
                            + " cannot hold; remove it, or make the task a teardown");
        } else if (dependencies.upstream(task).stream().anyMatch(above -> roleOf(above) == TaskDefinition.Role.SETUP)) {
            problems.error(
                    place,
                    "a task directly below a setup must have the rule all_success; remove trigger_rule, or make it a teardown");
        }
    }

    /** A default that some operator takes may be shared with other DAGs, so only one that none takes is named. */
    private void checkDefaultArgs() {
        Set<OperatorFinder.Resolved> used = Collections.newSetFromMap(new IdentityHashMap<>());
        drafts.values().forEach(draft -> used.add(draft.call.operator()));
        Set<Node> seen = new HashSet<>();
        Stream.concat(Stream.of(top), inherited.values().stream())
                .forEach(level -> level.args().forEach((key, value) -> {
                    if (!seen.add(value)) {
                        return;
                    }
                    if (List.of(
                                    "dependencies",
                                    "task_group_name",
                                    "expand",
                                    "partial",
                                    "for_each",
                                    "variables_as_arguments")
                            .contains(key)) {
                        problems.warn(value, key + " has no effect in default_args; write it on each task");
                    } else if (!Keys.TASK.has(key)
                            && !Keys.SENSOR.has(key)
                            && used.stream()
                                    .noneMatch(operator -> operator.spellings().containsKey(key))) {
                        if (Keys.DAG.has(key)) {
                            problems.warn(value, key + " has no effect in default_args; move it up to the DAG");
                        } else if (!dag.workspace().operators().anyTakes(key)) {
                            problems.warn(
                                    value,
                                    "no operator takes '" + key + "', so it has no effect; "
                                            + Spelling.advice(key, Keys.TASK.spellings(), "remove it"));
                        }
                    }
                }));
    }
}
