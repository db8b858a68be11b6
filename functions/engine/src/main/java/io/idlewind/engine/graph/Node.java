package io.idlewind.engine.graph;

import io.idlewind.engine.definition.TaskDefinition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A task with its place in the graph worked out. It does not change once its {@link Graph} is built. */
public final class Node {
    /** The tasks whose indexes run from {@code from} up to {@code to}. */
    public record Span(int from, int to) {}

    private final int index;
    private final TaskDefinition task;

    final List<Node> upstream = new ArrayList<>();
    final List<Node> downstream = new ArrayList<>();
    final List<Span> plainAbove = new ArrayList<>();
    final List<Node> mappedAbove = new ArrayList<>();
    final List<Node> setupsAbove = new ArrayList<>();
    final List<Node> neededSetups = new ArrayList<>();
    final List<Node> gates = new ArrayList<>();
    final Set<Node> watchers = new LinkedHashSet<>();
    final List<String> mappedKeys = new ArrayList<>();
    final List<Claim> claims = new ArrayList<>();

    @Nullable
    Expansion expansion;

    boolean limited;

    Node(int index, TaskDefinition task) {
        this.index = index;
        this.task = task;
    }

    /** Its place in an order where every task follows those above it. */
    public int index() {
        return index;
    }

    public TaskDefinition task() {
        return task;
    }

    public String id() {
        return task.id();
    }

    public List<Node> upstream() {
        return upstream;
    }

    public List<Node> downstream() {
        return downstream;
    }

    /** The upstream tasks that are not mapped, as ranges, so that a wide join is counted in a few steps. */
    public List<Span> plainAbove() {
        return plainAbove;
    }

    public List<Node> mappedAbove() {
        return mappedAbove;
    }

    public List<Node> setupsAbove() {
        return setupsAbove;
    }

    /** The setup tasks further up that must succeed, whatever this task's trigger rule. */
    public List<Node> neededSetups() {
        return neededSetups;
    }

    /** The branches and short circuits that could skip this task. */
    public List<Node> gates() {
        return gates;
    }

    /** The tasks to reconsider when this one ends. */
    public Set<Node> watchers() {
        return watchers;
    }

    /** The keys of this task's XComs that others are mapped over. */
    public List<String> mappedKeys() {
        return mappedKeys;
    }

    /** The shared limits that it runs under, narrowest first. */
    public List<Claim> claims() {
        return claims;
    }

    public Optional<Expansion> expansion() {
        return Optional.ofNullable(expansion);
    }

    public boolean isMapped() {
        return expansion != null;
    }

    /** Whether any limit applies, shared or within the run. */
    public boolean isLimited() {
        return limited;
    }

    /** Whether both are in one mapped group, where each instance depends only on those with its own index. */
    public boolean isInStepWith(Node other) {
        return expansion != null
                && other.expansion != null
                && expansion.group() != null
                && expansion.group().equals(other.expansion.group());
    }

    public Set<Node> ancestors() {
        return reach(List.of(this), Node::upstream);
    }

    public Set<Node> descendants() {
        return reach(List.of(this), Node::downstream);
    }

    /** All that can be reached from the given tasks in one or more steps, nearest first. */
    public static Set<Node> reach(Collection<Node> from, Function<Node, List<Node>> step) {
        Set<Node> found = new LinkedHashSet<>();
        Deque<Node> frontier = new ArrayDeque<>(from);
        while (!frontier.isEmpty()) {
            for (Node next : step.apply(frontier.remove())) {
                if (found.add(next)) {
                    frontier.add(next);
                }
            }
        }
        return found;
    }

    @Override
    public String toString() {
        return id();
    }
}
