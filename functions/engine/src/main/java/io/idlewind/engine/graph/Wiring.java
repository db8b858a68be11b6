package io.idlewind.engine.graph;

import io.idlewind.api.XCom;
import io.idlewind.engine.definition.GroupDefinition;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.definition.TaskDefinition.Kind;
import io.idlewind.engine.definition.TaskDefinition.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out, once for each definition, what every task depends on. */
final class Wiring {
    private final Graph graph;

    private Wiring(Graph graph) {
        this.graph = graph;
    }

    static void connect(Graph graph) {
        Wiring wiring = new Wiring(graph);
        graph.nodes().forEach(wiring::expand);
        graph.nodes().forEach(wiring::link);
        graph.nodes().forEach(wiring::limit);
        graph.nodes().forEach(Wiring::guard);
        graph.nodes().stream().filter(node -> node.task().role() == Role.SETUP).forEach(Wiring::scope);
    }

    private void expand(Node node) {
        Optional<GroupDefinition> group = graph.groupsAround(node).stream()
                .filter(around -> !around.expand().isEmpty())
                .findFirst();
        Map<String, Object> over =
                group.map(GroupDefinition::expand).orElse(node.task().expand());
        if (!over.isEmpty()) {
            List<Expansion.Input> inputs = new ArrayList<>();
            over.forEach((name, value) -> inputs.add(input(node, name, value)));
            node.expansion = new Expansion(group.map(GroupDefinition::id).orElse(null), inputs);
        }
    }

    private Expansion.Input input(Node mapped, String name, Object value) {
        Optional<Placeholders.Result> result = Placeholders.asResult(value);
        if (result.isEmpty()) {
            return new Expansion.Input(name, Expansion.itemsOf(value).orElseThrow(), null, XCom.RETURN_VALUE);
        }
        Node source = graph.node(result.get().taskId());
        if (!source.mappedKeys.contains(result.get().key())) {
            source.mappedKeys.add(result.get().key());
        }
        source.watchers.add(mapped);
        return new Expansion.Input(name, List.of(), source, result.get().key());
    }

    private void link(Node node) {
        node.task().upstream().stream()
                .map(graph::node)
                .sorted(Comparator.comparingInt(Node::index))
                .forEach(node.upstream::add);
        for (Node above : node.upstream) {
            above.downstream.add(node);
            above.watchers.add(node);
            if (above.task().role() == Role.SETUP) {
                node.setupsAbove.add(above);
            }
            int last = node.plainAbove.size() - 1;
            if (above.isMapped()) {
                node.mappedAbove.add(above);
            } else if (last >= 0 && node.plainAbove.get(last).to() == above.index()) {
                node.plainAbove.set(
                        last, new Node.Span(node.plainAbove.get(last).from(), above.index() + 1));
            } else {
                node.plainAbove.add(new Node.Span(above.index(), above.index() + 1));
            }
        }
    }

    private void limit(Node node) {
        TaskDefinition.Capacity capacity = node.task().capacity();
        if (capacity.maxPerDag() != null) {
            node.claims.add(new Claim(Claim.instancesOf(graph.dag().id(), node.id()), 1));
        }
        if (capacity.pool() != null) {
            node.claims.add(new Claim(Claim.POOLS + capacity.pool(), capacity.poolSlots()));
        }
        node.limited = !node.claims.isEmpty()
                || capacity.maxPerRun() != null
                || graph.dag().maxActiveTasks() != null;
    }

    private static void guard(Node gate) {
        Kind kind = gate.task().kind();
        if (kind != Kind.BRANCH && kind != Kind.SHORT_CIRCUIT) {
            return;
        }
        for (Node below : kind == Kind.BRANCH ? gate.downstream : gate.descendants()) {
            if (!below.task().role().isTeardown() && (!gate.isMapped() || gate.isInStepWith(below))) {
                below.gates.add(gate);
                gate.watchers.add(below);
            }
        }
    }

    /** A setup serves the tasks between it and its teardowns, or all below it if it has none. */
    private static void scope(Node setup) {
        List<Node> teardowns = setup.downstream.stream()
                .filter(below -> below.task().role().isTeardown())
                .toList();
        Set<Node> served = setup.descendants();
        if (!teardowns.isEmpty()) {
            served.retainAll(Node.reach(teardowns, Node::upstream));
        }
        for (Node below : served) {
            if (!below.task().role().isTeardown() && !below.setupsAbove.contains(setup)) {
                below.neededSetups.add(setup);
                setup.watchers.add(below);
            }
        }
    }
}
