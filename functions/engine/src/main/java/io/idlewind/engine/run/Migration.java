package io.idlewind.engine.run;

import io.idlewind.engine.common.Limits;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Board.Stretch;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Moves a run's board to another definition of its DAG, matching tasks by id. */
final class Migration {
    private Migration() {}

    /** New tasks count their tries from {@code spentTries}, in case the run once had a task of the same name. */
    static Board to(Graph newer, Board old, int spentTries) {
        Board board = new Board(newer, new Cells());
        for (Node node : newer.nodes()) {
            Optional<Node> same = old.graph().find(node.id());
            if (same.isPresent()) {
                copy(old, same.get(), board, node);
            } else {
                Cell unused = new Cell(Phase.PENDING, spentTries, false, false, 0);
                board.set(node, TaskRef.UNMAPPED, 0, unused);
                board.set(node, 0, node.isMapped() ? Limits.MAPPED_INSTANCES : 0, unused);
            }
        }
        return board;
    }

    /** The highest try number among the tasks that the newer definition lacks. */
    static int spentTries(Board old, Graph newer) {
        return old.graph().nodes().stream()
                .filter(node -> newer.find(node.id()).isEmpty())
                .flatMap(node -> everyCell(old, node).stream())
                .mapToInt(stretch -> stretch.cell().tries())
                .max()
                .orElse(0);
    }

    private static void copy(Board old, Node was, Board board, Node node) {
        // A task that has become mapped, or that others are newly mapped over, lacks what the run now needs of it.
        boolean keeps = was.isMapped() == node.isMapped()
                && (node.isMapped() || was.mappedKeys().containsAll(node.mappedKeys()));
        for (Stretch stretch : everyCell(old, was)) {
            board.set(
                    node,
                    stretch.from(),
                    stretch.to(),
                    keeps ? stretch.cell() : stretch.cell().cleared());
        }
        if (!keeps) {
            return;
        }
        for (String key : node.isMapped() ? List.<String>of() : node.mappedKeys()) {
            old.length(was, key).ifPresent(length -> board.setLength(node, key, length));
        }
        for (Node guarded : was.watchers().stream()
                .filter(watcher -> watcher.gates().contains(was))
                .toList()) {
            board.graph()
                    .find(guarded.id())
                    .ifPresent(target -> IntStream.range(TaskRef.UNMAPPED, old.width(was))
                            .filter(index -> old.skips(was, guarded, index))
                            .forEach(index -> board.setSkip(node, index, target)));
        }
    }

    private static List<Stretch> everyCell(Board board, Node node) {
        List<Stretch> cells = board.stretches(node, TaskRef.UNMAPPED, 0);
        cells.addAll(board.stretches(node, 0, Limits.MAPPED_INSTANCES));
        return cells;
    }
}
