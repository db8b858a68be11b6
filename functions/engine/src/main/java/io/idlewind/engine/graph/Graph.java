package io.idlewind.engine.graph;

import com.google.common.base.Suppliers;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.GroupDefinition;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.definition.TaskDefinition.Role;
import io.idlewind.engine.schedule.Timetable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A definition, indexed for the engine's decisions. */
public final class Graph {
    private final String hash;
    private final DagDefinition dag;
    private final Supplier<String> content;
    private final Timetable timetable;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, Node> byId = new HashMap<>();
    private final Map<String, GroupDefinition> groups = new HashMap<>();
    private final NavigableMap<Duration, List<Node>> bySla = new TreeMap<>();
    private final List<Node> leaves;
    private final boolean limitsTasks;
    private final boolean dependsOnPast;

    public Graph(String hash, DagDefinition dag) {
        this.hash = hash;
        this.dag = dag;
        content = Suppliers.memoize(dag::contentDigest);
        timetable = Timetable.of(dag.schedule());
        dag.groups().forEach(group -> groups.put(group.id(), group));
        for (TaskDefinition task : dag.tasks()) {
            Node node = new Node(nodes.size(), task);
            nodes.add(node);
            byId.put(task.id(), node);
            if (task.sla() != null) {
                bySla.computeIfAbsent(task.sla(), _ -> new ArrayList<>()).add(node);
            }
        }
        Wiring.connect(this);
        List<Node> counted = nodes.stream().filter(Graph::decidesTheRun).toList();
        leaves = counted.isEmpty()
                ? nodes.stream().filter(node -> node.downstream.isEmpty()).toList()
                : counted;
        limitsTasks = nodes.stream().anyMatch(Node::isLimited);
        dependsOnPast = dag.tasks().stream().anyMatch(task -> task.past() != TaskDefinition.Past.NOTHING);
    }

    private static boolean decidesTheRun(Node node) {
        return node.task().role() != Role.TEARDOWN
                && node.downstream.stream().allMatch(below -> below.task().role() == Role.TEARDOWN);
    }

    public String hash() {
        return hash;
    }

    /** Whether the two run alike. Their hashes differ after any edit in the folder, even to another DAG. */
    public boolean runsAs(Graph other) {
        return hash.equals(other.hash)
                || (dag.origin().hasSameFiles(other.dag.origin())
                        && content.get().equals(other.content.get()));
    }

    public DagDefinition dag() {
        return dag;
    }

    public Timetable timetable() {
        return timetable;
    }

    public List<Node> nodes() {
        return nodes;
    }

    public Optional<Node> find(String taskId) {
        return Optional.ofNullable(byId.get(taskId));
    }

    public Node node(String taskId) {
        return find(taskId).orElseThrow(() -> noSuchTask(taskId));
    }

    /** People leave out the group's part of an id, as they may in the DAG file. */
    private BadInput noSuchTask(String taskId) {
        String advice = nodes.stream()
                .filter(node -> node.id().endsWith("." + taskId))
                .findFirst()
                .map(node -> "; did you mean '" + node.id() + "'?")
                .orElse("");
        return new BadInput("DAG '" + dag.id() + "' has no task '" + taskId + "'" + advice);
    }

    /** The task with this id, or else all the tasks of the group with it; empty if there is neither. */
    public List<Node> named(String id) {
        GroupDefinition group = groups.get(id);
        if (byId.containsKey(id) || group == null) {
            return find(id).stream().toList();
        }
        return nodes.stream()
                .filter(node -> groupsAround(node).stream()
                        .anyMatch(around -> around.id().equals(id)))
                .toList();
    }

    /** The groups that hold a task, innermost first. */
    public List<GroupDefinition> groupsAround(Node node) {
        List<GroupDefinition> around = new ArrayList<>();
        for (GroupDefinition group = groups.get(node.task().group());
                group != null;
                group = groups.get(group.parent())) {
            around.add(group);
        }
        return around;
    }

    /** What a branch or short circuit skips when it follows these ids: all that it guards and they do not lead to. */
    public List<Node> skippedBy(Node gate, List<String> followed) {
        List<Node> chosen = followed.stream().flatMap(id -> named(id).stream()).toList();
        Set<Node> spared = Node.reach(chosen, Node::downstream);
        spared.addAll(chosen);
        return gate.watchers.stream()
                .filter(below -> below.gates.contains(gate) && !spared.contains(below))
                .toList();
    }

    /** The tasks whose states give the run's. */
    public List<Node> leaves() {
        return leaves;
    }

    public NavigableMap<Duration, List<Node>> bySla() {
        return bySla;
    }

    public boolean limitsTasks() {
        return limitsTasks;
    }

    public boolean dependsOnPast() {
        return dependsOnPast;
    }

    /** The limit on the DAG's active runs. */
    public Optional<String> runLimit() {
        return dag.maxActiveRuns() == null ? Optional.empty() : Optional.of(Claim.runsOf(dag.id()));
    }
}
