package io.idlewind.engine.run;

import static java.util.Objects.requireNonNull;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Board.Stretch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which of a run's tasks to clear or mark.
 *
 * @param names tasks, groups or instances such as {@code load[3]}; empty for all
 * @param failedOnly leaves out what did not fail, though not what is {@code downstream} of a failure
 */
public record Selection(List<String> names, boolean downstream, boolean upstream, boolean failedOnly) {
    public static final Selection ALL = new Selection(List.of(), false, false, false);

    /** The instances on a board that this means, in the order of the graph. */
    public List<Stretch> on(Board board) {
        Map<Node, BitSet> picked = new TreeMap<>(Comparator.comparingInt(Node::index));
        named(board).stream()
                .filter(stretch -> !failedOnly || stretch.cell().phase().state().isFailure())
                .forEach(stretch -> pick(picked, stretch));
        Map<Node, BitSet> seeds = new LinkedHashMap<>();
        picked.forEach((node, instances) -> seeds.put(node, (BitSet) instances.clone()));
        if (downstream) {
            spread(board, seeds, picked, Node::downstream);
        }
        if (upstream) {
            spread(board, seeds, picked, Node::upstream);
        }
        return stretches(board, picked);
    }

    /** Those of the named instances that were skipped without a try. */
    List<Stretch> skippedUntried(Board board) {
        return named(board).stream()
                .filter(stretch -> stretch.cell().phase() == Phase.SKIPPED
                        && !stretch.cell().current())
                .toList();
    }

    /** Adds the setups that the tasks need and those setups' teardowns, as Airflow does on a clear. */
    static List<Stretch> withSetups(Board board, List<Stretch> chosen) {
        Map<Node, BitSet> picked = new TreeMap<>(Comparator.comparingInt(Node::index));
        chosen.forEach(stretch -> pick(picked, stretch));
        List<Node> setups = picked.keySet().stream()
                .flatMap(node -> node.task().role() == TaskDefinition.Role.SETUP
                        ? Stream.of(node)
                        : node.task().role().isTeardown()
                                ? Stream.empty()
                                : Stream.concat(node.setupsAbove().stream(), node.neededSetups().stream()))
                .distinct()
                .toList();
        setups.stream()
                .flatMap(setup -> Stream.concat(
                        Stream.of(setup),
                        setup.downstream().stream()
                                .filter(below -> below.task().role().isTeardown())))
                .filter(node -> !picked.containsKey(node))
                .forEach(node -> board.stretches(node).forEach(stretch -> pick(picked, stretch)));
        return stretches(board, picked);
    }

    private List<Stretch> named(Board board) {
        if (names.isEmpty()) {
            return board.graph().nodes().stream()
                    .flatMap(node -> board.stretches(node).stream())
                    .toList();
        }
        List<Stretch> found = new ArrayList<>();
        for (String name : names) {
            TaskRef ref = TaskRef.parse(name);
            List<Node> nodes = board.graph().named(ref.id());
            for (Node node : nodes.isEmpty() ? List.of(board.graph().node(ref.id())) : nodes) {
                if (ref.mapIndex() >= board.width(node)) {
                    throw new BadInput("task '" + node.id() + "' has no instance " + ref.mapIndex() + " in this run");
                }
                found.addAll(
                        ref.mapIndex() == TaskRef.UNMAPPED
                                ? board.stretches(node)
                                : board.stretches(node, ref.mapIndex(), ref.mapIndex() + 1));
            }
        }
        return Collections.unmodifiableList(found);
    }

    /** Within a mapped group, an instance leads only to the instances with its own index. */
    private static void spread(
            Board board, Map<Node, BitSet> seeds, Map<Node, BitSet> picked, Function<Node, List<Node>> step) {
        Map<Node, BitSet> reached = new HashMap<>(seeds);
        Deque<Node> frontier = new ArrayDeque<>(seeds.keySet());
        while (!frontier.isEmpty()) {
            Node from = frontier.remove();
            BitSet source = requireNonNull(reached.get(from));
            for (Node next : step.apply(from)) {
                BitSet grown = (BitSet) reached.getOrDefault(next, new BitSet()).clone();
                if (next.isInStepWith(from) && !source.get(0) && board.width(next) > 0) {
                    grown.or(source.get(0, board.width(next) + 1));
                } else {
                    board.stretches(next).forEach(stretch -> grown.set(stretch.from() + 1, stretch.to() + 1));
                }
                if (!grown.equals(reached.put(next, grown))) {
                    picked.computeIfAbsent(next, _ -> new BitSet()).or(grown);
                    frontier.add(next);
                }
            }
        }
    }

    /** Bit 0 is the task itself, and bit i + 1 its instance i. */
    private static void pick(Map<Node, BitSet> picked, Stretch stretch) {
        picked.computeIfAbsent(stretch.node(), _ -> new BitSet()).set(stretch.from() + 1, stretch.to() + 1);
    }

    private static List<Stretch> stretches(Board board, Map<Node, BitSet> picked) {
        List<Stretch> found = new ArrayList<>();
        picked.forEach((node, bits) -> {
            for (int from = bits.nextSetBit(0); from >= 0; from = bits.nextSetBit(bits.nextClearBit(from))) {
                found.addAll(board.stretches(node, from - 1, bits.nextClearBit(from) - 1));
            }
        });
        return found;
    }
}
