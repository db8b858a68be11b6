package io.idlewind.engine.run;

import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The state of every task in a run, and what they have decided about each other. One array holds it all, in regions:
 * tasks, mapped instances, the lengths of mapped XComs, and the skips ordered by branches.
 */
public final class Board {
    private static final int BITS = 20;
    private static final long INSTANCES = 1L << 40;
    private static final long LENGTHS = 2L << 40;
    private static final long SKIPS = 1L << 60;

    /** Neighbouring instances of one task that share a cell. An unmapped task is the one instance -1. */
    public record Stretch(Node node, int from, int to, Cell cell) {
        public int size() {
            return to - from;
        }

        public Stream<TaskRef> refs() {
            return IntStream.range(from, to).mapToObj(index -> new TaskRef(node.id(), index));
        }
    }

    private final Graph graph;
    private final Cells cells;

    Board(Graph graph, Cells cells) {
        this.graph = graph;
        this.cells = cells;
    }

    public Graph graph() {
        return graph;
    }

    Cells cells() {
        return cells;
    }

    public Cell cell(Node node, int mapIndex) {
        return Cell.unpack(cells.get(slot(node, mapIndex)));
    }

    /** The cell of a try, if that is still its task's current one. */
    public Optional<Cell> cellOf(TryKey key) {
        return graph.find(key.task().id())
                .map(node -> cell(node, key.task().mapIndex()))
                .filter(cell -> cell.current() && cell.tries() == key.number());
    }

    /** How many instances a task has been expanded into; 0 if it has not. */
    public int width(Node node) {
        Cell whole = cell(node, TaskRef.UNMAPPED);
        return whole.phase() == Phase.EXPANDED ? whole.step() : 0;
    }

    /** A task's instances, or the task itself if it has none. */
    public List<Stretch> stretches(Node node) {
        int width = width(node);
        return width == 0 ? stretches(node, TaskRef.UNMAPPED, 0) : stretches(node, 0, width);
    }

    List<Stretch> stretches(Node node, int from, int to) {
        List<Stretch> found = new ArrayList<>(2);
        long first = slot(node, from);
        cells.visit(
                first,
                first + to - from,
                (start, end, bits) -> found.add(new Stretch(
                        node, (int) (start - first) + from, (int) (end - first) + from, Cell.unpack(bits))));
        return found;
    }

    /** All the instances that match, in the order of the graph. The test must be false for one that was never touched. */
    public List<Stretch> where(Predicate<Cell> test) {
        List<Stretch> found = new ArrayList<>();
        cells.visit(0, LENGTHS, (from, to, bits) -> {
            Cell cell = Cell.unpack(bits);
            if (!test.test(cell)) {
                return;
            }
            if (from < INSTANCES) {
                graph.nodes()
                        .subList((int) from, (int) to)
                        .forEach(node -> found.add(new Stretch(node, TaskRef.UNMAPPED, 0, cell)));
            } else {
                Node node = graph.nodes().get((int) ((from - INSTANCES) >> BITS));
                long first = slot(node, 0);
                found.add(new Stretch(node, (int) (from - first), (int) (to - first), cell));
            }
        });
        return found;
    }

    public List<Stretch> in(Phase phase) {
        return where(cell -> cell.phase() == phase);
    }

    /** The tasks of which an instance has failed, in the order of the graph. */
    public List<Node> failedTasks() {
        return in(Phase.FAILED).stream().map(Stretch::node).distinct().toList();
    }

    /** How many instances are in each phase but {@code PENDING}. */
    public Census census() {
        Census census = new Census();
        cells.visit(0, LENGTHS, census::add);
        return census;
    }

    /** All of a task's instances. */
    public Tally tally(Node node) {
        int width = width(node);
        return width == 0 ? tally(node.index(), node.index() + 1L) : tally(slot(node, 0), slot(node, width));
    }

    /** What one instance of {@code viewer} sees of another task: in the same mapped group, only its own index. */
    public Tally tally(Node node, Node viewer, int mapIndex) {
        if (mapIndex == TaskRef.UNMAPPED || !node.isInStepWith(viewer) || width(node) == 0) {
            return tally(node);
        }
        // The widths differ only if part of the group was cleared and expanded anew.
        return mapIndex < width(node)
                ? tally(slot(node, mapIndex), slot(node, mapIndex) + 1)
                : new Tally(0, 0, 0, 1, 0);
    }

    public Tally tally(List<Node> nodes, Node viewer, int mapIndex) {
        Tally sum = Tally.EMPTY;
        for (Node node : nodes) {
            sum = sum.plus(tally(node, viewer, mapIndex));
        }
        return sum;
    }

    /** The tasks directly above an instance. */
    public Tally above(Node node, int mapIndex) {
        Tally sum = tally(node.mappedAbove(), node, mapIndex);
        for (Node.Span span : node.plainAbove()) {
            sum = sum.plus(tally(span.from(), span.to()));
        }
        return sum;
    }

    /** How many items an input has; empty if its source has not given it any list. */
    public OptionalInt length(Expansion.Input input) {
        Node source = input.source();
        if (source == null) {
            return OptionalInt.of(input.items().size());
        }
        if (source.isMapped()) {
            return width(source) == 0
                    ? OptionalInt.empty()
                    : OptionalInt.of(tally(source).success());
        }
        return length(source, input.key());
    }

    OptionalInt length(Node source, String key) {
        long stored = cells.get(lengthSlot(source) + source.mappedKeys().indexOf(key));
        return stored == 0 ? OptionalInt.empty() : OptionalInt.of((int) stored - 1);
    }

    /** Whether a branch or short circuit has ordered that an instance be skipped. */
    public boolean skips(Node gate, Node node, int mapIndex) {
        return cells.get(skipSlot(gate, gate.isMapped() ? mapIndex : TaskRef.UNMAPPED) + node.index()) != 0;
    }

    void set(Node node, int from, int to, Cell cell) {
        cells.fill(slot(node, from), slot(node, from) + to - from, cell.pack());
    }

    void setLength(Node source, String key, int length) {
        long slot = lengthSlot(source) + source.mappedKeys().indexOf(key);
        cells.fill(slot, slot + 1, length + 1L);
    }

    void setSkip(Node gate, int gateIndex, Node node) {
        long slot = skipSlot(gate, gateIndex) + node.index();
        cells.fill(slot, slot + 1, 1);
    }

    /** Makes instances pending again, and forgets what they decided. */
    void clear(Stretch stretch) {
        Node node = stretch.node();
        set(node, stretch.from(), stretch.to(), stretch.cell().cleared());
        cells.fill(lengthSlot(node), lengthSlot(node) + node.mappedKeys().size(), 0);
        cells.fill(skipSlot(node, stretch.from()), skipSlot(node, stretch.to()), 0);
    }

    private Tally tally(long from, long to) {
        Census census = new Census();
        cells.visit(from, to, census::add);
        return census.tally((int) (to - from));
    }

    private static long slot(Node node, int mapIndex) {
        return mapIndex == TaskRef.UNMAPPED ? node.index() : INSTANCES + ((long) node.index() << BITS) + mapIndex;
    }

    private static long lengthSlot(Node source) {
        return LENGTHS + ((long) source.index() << BITS);
    }

    private static long skipSlot(Node gate, int gateIndex) {
        return SKIPS + ((long) gate.index() << (2 * BITS)) + ((gateIndex + 1L) << BITS);
    }
}
