package io.idlewind.engine.run;

import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Board.Stretch;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Carries the ends of tasks down the graph, visiting only the tasks that they could affect. */
final class Propagation {
    private static final BitSet EVERY_INSTANCE = new BitSet(0);

    private final Board board;
    private final Instant logicalDate;
    // By index, so that a task is considered after all those above it.
    private final TreeMap<Integer, BitSet> toConsider = new TreeMap<>();

    Propagation(Board board, Instant logicalDate) {
        this.board = board;
        this.logicalDate = logicalDate;
    }

    void consider(Node node) {
        toConsider.put(node.index(), EVERY_INSTANCE);
    }

    /** Moves instances to another phase, and notes who that matters to. */
    void move(Stretch stretch, Phase phase) {
        Node node = stretch.node();
        board.set(node, stretch.from(), stretch.to(), stretch.cell().in(phase));
        if (!phase.isFinal()) {
            return;
        }
        for (Node watcher : node.watchers()) {
            if (stretch.from() == TaskRef.UNMAPPED || !watcher.isInStepWith(node)) {
                consider(watcher);
            } else {
                BitSet instances = toConsider.computeIfAbsent(watcher.index(), _ -> new BitSet());
                if (!isEvery(instances)) {
                    instances.set(stretch.from(), stretch.to());
                }
            }
        }
    }

    /** Decides all that can be decided. */
    void settle() {
        while (!toConsider.isEmpty()) {
            Map.Entry<Integer, BitSet> next = toConsider.pollFirstEntry();
            Node node = board.graph().nodes().get(next.getKey());
            if (board.cell(node, TaskRef.UNMAPPED).phase() == Phase.PENDING) {
                decideWhole(node);
            }
            if (board.width(node) > 0) {
                decideInstances(node, next.getValue());
            }
        }
    }

    private void decideWhole(Node node) {
        Stretch whole = board.stretches(node).getFirst();
        Optional<Expansion> expansion = node.expansion();
        if (Judge.isOutOfSeason(board.graph(), node, logicalDate)) {
            move(whole, Phase.SKIPPED);
        } else if (expansion.isPresent()) {
            expand(whole, expansion.get());
        } else {
            apply(whole, Judge.verdict(board, node, TaskRef.UNMAPPED));
        }
    }

    private void expand(Stretch whole, Expansion expansion) {
        Node node = whole.node();
        Tally sources = board.tally(expansion.sources(), node, TaskRef.UNMAPPED);
        if (sources.unfinished() > 0) {
            return;
        }
        OptionalInt known = Judge.width(board, expansion);
        int width = known.orElse(0);
        boolean fits = width > 0 && width <= Limits.MAPPED_INSTANCES;
        // A group's instances are judged one by one, and a literal's exist whether or not they will run.
        boolean atOnce = fits && (expansion.group() != null || sources.total() == 0);
        Verdict verdict = atOnce ? Verdict.RUN : Judge.verdict(board, node, TaskRef.UNMAPPED);
        if (verdict != Verdict.RUN) {
            apply(whole, verdict);
        } else if (fits) {
            board.set(node, TaskRef.UNMAPPED, 0, whole.cell().atStep(Phase.EXPANDED, width));
        } else if (width > 0) {
            move(whole, Phase.FAILED);
        } else {
            boolean nothingToDo = sources.failures() == 0 && (known.isPresent() || sources.skipped() > 0);
            move(whole, nothingToDo ? Phase.SKIPPED : Phase.UPSTREAM_FAILED);
        }
    }

    private void decideInstances(Node node, BitSet which) {
        int width = board.width(node);
        if (!isEvery(which)) {
            which.stream().filter(index -> index < width).forEach(index -> decideAlike(node, index, index + 1));
        } else if (node.mappedAbove().stream().noneMatch(node::isInStepWith)) {
            decideAlike(node, 0, width);
        } else {
            pending(node, 0, width).stream()
                    .flatMapToInt(stretch -> IntStream.range(stretch.from(), stretch.to()))
                    .forEach(index -> decideAlike(node, index, index + 1));
        }
    }

    private void decideAlike(Node node, int from, int to) {
        List<Stretch> pending = pending(node, from, to);
        if (!pending.isEmpty()) {
            Verdict verdict = Judge.verdict(board, node, from);
            pending.forEach(stretch -> apply(stretch, verdict));
        }
    }

    private List<Stretch> pending(Node node, int from, int to) {
        return board.stretches(node, from, to).stream()
                .filter(stretch -> stretch.cell().phase() == Phase.PENDING)
                .toList();
    }

    private void apply(Stretch stretch, Verdict verdict) {
        switch (verdict) {
            case RUN ->
                move(stretch, stretch.node().task().past() == TaskDefinition.Past.NOTHING ? Phase.READY : Phase.HELD);
            case SKIPPED -> move(stretch, Phase.SKIPPED);
            case UPSTREAM_FAILED -> move(stretch, Phase.UPSTREAM_FAILED);
            case WAIT -> {}
        }
    }

    private static boolean isEvery(BitSet instances) {
        return instances.size() == 0;
    }
}
