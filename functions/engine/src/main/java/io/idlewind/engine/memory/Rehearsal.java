package io.idlewind.engine.memory;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.DagInfo;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskState;
import io.idlewind.api.TriggerRule;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.definition.GroupDefinition;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.JavaTypes;
import io.idlewind.engine.tries.XComBag;
import io.idlewind.engine.work.RenderedFields;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One try of one task, on memory. The other tasks do nothing but hand over the XComs that they are given, and there are
 * no retries, callbacks, limits or asset updates.
 */
public final class Rehearsal implements AutoCloseable {
    private static final Duration PACE = Duration.ofMillis(250);

    private final Deployment deployment;
    private final DagDefinition dag;
    private final TaskRef target;
    private final Map<TaskRef, Map<String, @Nullable Object>> given = new HashMap<>();
    private final Map<TaskRef, Map<String, XComBag.Entry>> earlier = new HashMap<>();
    private final Map<String, Map<String, @Nullable Object>> rendered = new LinkedHashMap<>();
    private final Set<String> inStep = new HashSet<>();
    private final MemoryRuntime runtime;
    private final Node node;
    private @Nullable Blobs earlierBlobs;
    private boolean renderOnly;

    /** The target is a task, with all its instances, or one instance. */
    public Rehearsal(
            Deployment deployment,
            DagDefinition dag,
            TaskRef target,
            Instant now,
            Map<String, String> environment,
            Secrets secrets) {
        this.deployment = deployment;
        this.dag = dag;
        this.target = target;
        Graph graph = new Graph(Graphs.hashOf(dag), dag);
        node = graph.node(target.id());
        graph.nodes().stream()
                .filter(other -> other.equals(node) || other.isInStepWith(node))
                .forEach(other -> inStep.add(other.id()));
        runtime = new MemoryRuntime(now, environment, this::standIn, secrets);
    }

    /** Gives another task an XCom. For a mapped task it is the list of its instances' values. */
    public void give(String taskId, String key, @Nullable Object value) {
        if (taskId.equals(target.id())
                || dag.tasks().stream().noneMatch(task -> task.id().equals(taskId))) {
            throw new BadInput("'" + taskId + "' is not another task of this DAG; above '" + target.id() + "' are "
                    + node.ancestors());
        }
        List<?> values = !inStep.contains(taskId)
                ? Collections.singletonList(value)
                : Expansion.itemsOf(value)
                        .orElseThrow(() ->
                                new BadInput("'" + taskId + "' is mapped; give the list of its instances' values"));
        for (int i = 0; i < values.size(); i++) {
            given.computeIfAbsent(
                            new TaskRef(taskId, inStep.contains(taskId) ? i : TaskRef.UNMAPPED),
                            _ -> new LinkedHashMap<>())
                    .put(key, values.get(i));
        }
    }

    /** Gives the tasks above the target the XComs that they left in a stored run. */
    public void giveAllOf(Engine engine, Run run) {
        Set<String> above = node.ancestors().stream().map(Node::id).collect(Collectors.toSet());
        Blobs blobs = engine.ports().blobs();
        Inspector inspector = engine.inspector();
        earlierBlobs = blobs;
        inspector
                .inDetail(
                        run,
                        inspector
                                .tasks(run)
                                .filter(task -> above.contains(task.ref().id())))
                .forEach(task -> {
                    if (task.attempt() != null) {
                        earlier.put(task.ref(), XComBag.of(task.attempt(), blobs));
                    }
                });
    }

    /** Runs the task, passing on its log as each step ends, and returns its instances. A sensor waits in real time. */
    public List<TaskView> perform(Trigger trigger, Consumer<String> log) throws InterruptedException {
        Engine engine = runtime.engine();
        engine.deployer()
                .deploy(
                        new Deployment(
                                deployment.dags().stream().map(this::pared).toList(), deployment.bundle()),
                        Deployer.Mode.RUN_ONLY);
        RunKey key = engine.triggers().fire(trigger, "rehearsal").run();
        Map<TaskRef, Long> shown = new HashMap<>();
        for (Duration wait = Duration.ZERO; ; wait = PACE) {
            Thread.sleep(wait);
            runtime.advance(wait);
            Run run = engine.inspector().run(key);
            List<TaskView> tasks = engine.inspector()
                    .inDetail(run, engine.inspector().tasks(run))
                    .toList();
            List<TaskView> own =
                    tasks.stream().filter(task -> isTarget(task.ref())).toList();
            for (TaskView task : tasks) {
                if (task.attempt() != null && own.contains(task)) {
                    String more = engine.inspector().log(task.attempt(), shown.getOrDefault(task.ref(), 0L));
                    shown.merge(task.ref(), (long) more.length(), Long::sum);
                    log.accept(more);
                } else if (task.attempt() != null && task.state() == TaskState.FAILED) {
                    throw new BadInput("'" + task.ref() + "' has no XCom that serves: "
                            + task.attempt().reason() + "; give it with --xcom or --from-run");
                }
            }
            if (run.state().isFinal()) {
                return own.isEmpty() ? List.of(engine.inspector().task(run, target)) : own;
            }
        }
    }

    /** From now on the task's fields are rendered into the returned map, by instance, and it is not run. */
    public Map<String, Map<String, @Nullable Object>> renderOnly() {
        renderOnly = true;
        return rendered;
    }

    public Inspector inspector() {
        return runtime.engine().inspector();
    }

    @Override
    public void close() {
        runtime.close();
    }

    private boolean isTarget(TaskRef task) {
        return task.equals(target)
                || (target.mapIndex() == TaskRef.UNMAPPED && task.id().equals(target.id()));
    }

    private Optional<Operator<?>> standIn(TaskContext task) {
        TaskRef ref = new TaskRef(task.task().id(), task.task().mapIndex());
        if (task.dag().id().equals(dag.id()) && isTarget(ref)) {
            if (!renderOnly) {
                return Optional.empty();
            }
            rendered.put(ref.toString(), RenderedFields.of(task));
        } else if (task.dag().id().equals(dag.id())) {
            earlierOf(ref, task.dag()).forEach(task.xcom()::push);
            given.getOrDefault(ref, Map.of()).forEach(task.xcom()::push);
        }
        return Optional.of(_ -> Outcome.done());
    }

    /** A mapped task that is here as a single one gives lists. */
    private Map<String, @Nullable Object> earlierOf(TaskRef ref, DagInfo code) {
        Function<XComBag.Entry, @Nullable Object> read = entry -> entry.read(
                requireNonNull(earlierBlobs),
                JavaTypes.complete(Object.class, JavaTypes.named(entry.type(), code.classLoader())));
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        earlier.getOrDefault(ref, Map.of()).forEach((key, entry) -> values.put(key, read.apply(entry)));
        if (ref.mapIndex() == TaskRef.UNMAPPED) {
            Map<String, List<@Nullable Object>> lists = new LinkedHashMap<>();
            earlier.keySet().stream()
                    .filter(other -> other.id().equals(ref.id()) && !other.equals(ref))
                    .sorted(Comparator.comparingInt(TaskRef::mapIndex))
                    .forEach(other -> earlier.getOrDefault(other, Map.of())
                            .forEach((key, entry) -> lists.computeIfAbsent(key, _ -> new ArrayList<>())
                                    .add(read.apply(entry))));
            values.putAll(lists);
        }
        return values;
    }

    private DagDefinition pared(DagDefinition whole) {
        boolean own = whole.id().equals(dag.id());
        String mappedGroup = node.expansion().map(Expansion::group).orElse(null);
        return new DagDefinition(
                whole.id(),
                whole.origin(),
                whole.display(),
                whole.schedule(),
                whole.params(),
                whole.tasks().stream()
                        .map(task -> pared(task, own && task.id().equals(target.id())))
                        .toList(),
                whole.groups().stream()
                        .map(group -> own && group.id().equals(mappedGroup)
                                ? group
                                : new GroupDefinition(group.id(), group.parent(), null, Map.of()))
                        .toList(),
                null,
                null,
                null,
                null,
                false,
                false,
                whole.templating(),
                Map.of());
    }

    private static TaskDefinition pared(TaskDefinition task, boolean performed) {
        return new TaskDefinition(
                task.id(),
                task.group(),
                task.line(),
                task.call(),
                performed ? task.kind() : TaskDefinition.Kind.PLAIN,
                task.upstream(),
                TriggerRule.ALL_DONE,
                TaskDefinition.Role.WORK,
                performed ? task.expand() : Map.of(),
                performed ? task.mapIndexTemplate() : null,
                task.params(),
                new TaskDefinition.Retry(0, Duration.ZERO, 1, null),
                performed ? task.executionTimeout() : null,
                performed ? task.sensing() : null,
                new TaskDefinition.Capacity(null, 1, 1, null, null),
                TaskDefinition.Past.NOTHING,
                task.push(),
                null,
                null,
                null,
                List.of(),
                Map.of(),
                task.owner(),
                null);
    }
}
