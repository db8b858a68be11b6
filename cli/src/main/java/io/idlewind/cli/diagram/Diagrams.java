package io.idlewind.cli.diagram;

import io.idlewind.cli.diagram.Diagram.Box;
import io.idlewind.cli.diagram.Diagram.Kind;
import io.idlewind.cli.diagram.Diagram.Link;
import io.idlewind.engine.dag.Assets;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.GroupDefinition;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes diagrams of a DAG's tasks, and of how DAGs depend on each other. */
public final class Diagrams {
    private final Map<String, Box> boxes = new LinkedHashMap<>();
    private final Set<Link> links = new LinkedHashSet<>();

    private Diagrams() {}

    /** A group that is not open is one box, which takes over the arrows of its tasks. */
    public static Diagram ofTasks(Graph graph, Predicate<String> isOpen) {
        Map<String, Integer> sizes = new HashMap<>();
        graph.nodes()
                .forEach(node -> graph.groupsAround(node).forEach(group -> sizes.merge(group.id(), 1, Integer::sum)));

        Diagrams made = new Diagrams();
        List<String> shownAs = new ArrayList<>();
        for (Node node : graph.nodes()) {
            String key = made.addTask(graph, node, isOpen, sizes);
            shownAs.add(key);
            node.upstream().forEach(above -> made.link(shownAs.get(above.index()), key));
        }
        return made.diagram();
    }

    /** The DAGs that are tied to another, or to an asset, by a schedule, an outlet, a trigger or a sensor. */
    public static Diagram ofDags(Collection<DagDefinition> dags) {
        Diagrams made = new Diagrams();
        for (DagDefinition dag : dags) {
            Assets.urisOf(dag.schedule().assets()).forEach(uri -> made.link(made.asset(uri), made.dag(dag.id())));
            for (TaskDefinition task : dag.tasks()) {
                task.outlets().forEach(uri -> made.link(made.dag(dag.id()), made.asset(uri)));
                named(task, "trigger_dag_id").ifPresent(id -> made.link(made.dag(dag.id()), made.dag(id)));
                named(task, "external_dag_id").ifPresent(id -> made.link(made.dag(id), made.dag(dag.id())));
            }
        }
        return made.diagram();
    }

    /** The operator's name without its package. */
    public static String operatorOf(TaskDefinition task) {
        String name = task.call().operator();
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private String addTask(Graph graph, Node node, Predicate<String> isOpen, Map<String, Integer> sizes) {
        String parent = null;
        for (GroupDefinition group : graph.groupsAround(node).reversed()) {
            boolean open = isOpen.test(group.id());
            int size = sizes.getOrDefault(group.id(), 0);
            parent = add(new Box(
                    "group:" + group.id(),
                    open ? Kind.OPEN_GROUP : Kind.FOLDED_GROUP,
                    group.id(),
                    within(group.parent(), group.id()),
                    size + (size == 1 ? " task" : " tasks"),
                    parent));
            if (!open) {
                return parent;
            }
        }
        return add(new Box(
                "task:" + node.id(),
                node.isMapped() ? Kind.MAPPED_TASK : Kind.TASK,
                node.id(),
                within(node.task().group(), node.id()) + (node.isMapped() ? " [ ]" : ""),
                operatorOf(node.task()),
                parent));
    }

    private String dag(String id) {
        return add(new Box("dag:" + id, Kind.DAG, id, id, "DAG", null));
    }

    private String asset(String uri) {
        return add(new Box("asset:" + uri, Kind.ASSET, uri, uri, "asset", null));
    }

    private String add(Box box) {
        boxes.putIfAbsent(box.key(), box);
        return box.key();
    }

    private void link(String from, String to) {
        if (!from.equals(to)) {
            links.add(new Link(from, to));
        }
    }

    private Diagram diagram() {
        return new Diagram(List.copyOf(boxes.values()), List.copyOf(links));
    }

    /** A template names no DAG until it is rendered. */
    private static Optional<String> named(TaskDefinition task, String argument) {
        return task.call().arguments().get(argument) instanceof String id && !id.contains("{")
                ? Optional.of(id)
                : Optional.empty();
    }

    private static String within(@Nullable String group, String id) {
        return group != null && id.startsWith(group + ".") ? id.substring(group.length() + 1) : id;
    }
}
