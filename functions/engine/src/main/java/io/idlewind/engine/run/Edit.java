package io.idlewind.engine.run;

import io.idlewind.api.TaskState;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.run.Board.Stretch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A change that a person makes to a run's tasks. Every open try that it touches must be closed before it is applied. */
public sealed interface Edit {
    /** The instances that it would change, on the run's own board or on a draft of it. */
    List<Stretch> touches(Run run, Board board);

    /** How an open try among them ends. */
    TryStatus closesAs();

    String reason();

    void applyTo(Draft draft);

    /**
     * Runs tasks again.
     *
     * @param newer a definition for the run to move to; null to keep its own
     */
    record Clear(Selection selection, @Nullable Graph newer) implements Edit {
        @Override
        public List<Stretch> touches(Run run, Board board) {
            List<Stretch> chosen = new ArrayList<>(selection.on(board));
            if (selection.failedOnly() && run.record().life().stop() != null) {
                // Left as the stop skipped them, they would let the run succeed without their work.
                chosen.addAll(selection.skippedUntried(board));
            }
            if (moves(board) && !chosen.isEmpty()) {
                // They were started under the definition that the run is leaving.
                chosen.addAll(board.where(cell -> cell.phase().isActive()));
            }
            return Selection.withSetups(board, chosen);
        }

        @Override
        public TryStatus closesAs() {
            return TryStatus.CLEARED;
        }

        @Override
        public String reason() {
            return "the task was cleared";
        }

        @Override
        public void applyTo(Draft draft) {
            Board board = draft.board();
            List<Stretch> cleared = touches(draft.original(), board);
            if (cleared.isEmpty()) {
                return;
            }
            clear(board, cleared);
            int spent = draft.original().record().life().spentTries();
            if (newer != null && moves(board)) {
                draft.reopen(Migration.to(newer, board, spent), Math.max(spent, Migration.spentTries(board, newer)));
            } else {
                draft.reopen(board, spent);
            }
        }

        private boolean moves(Board board) {
            return newer != null && !newer.hash().equals(board.graph().hash());
        }
    }

    /** Gives tasks a final state without running them, and lets go the tasks that their failure held back. */
    record Mark(Selection selection, TaskState state) implements Edit {
        public Mark {
            if (!state.isFinal() || state == TaskState.UPSTREAM_FAILED) {
                throw new BadInput("a task can be marked success, failed or skipped, not " + state);
            }
        }

        @Override
        public List<Stretch> touches(Run run, Board board) {
            return selection.on(board);
        }

        @Override
        public TryStatus closesAs() {
            return TryStatus.valueOf(state.name());
        }

        @Override
        public String reason() {
            return "the task was marked " + state;
        }

        @Override
        public void applyTo(Draft draft) {
            Board board = draft.board();
            List<Stretch> marked = touches(draft.original(), board);
            if (marked.isEmpty()) {
                return;
            }
            marked.forEach(task ->
                    board.set(task.node(), task.from(), task.to(), task.cell().in(Phase.of(state))));
            Set<Node> below = Node.reach(marked.stream().map(Stretch::node).toList(), Node::downstream);
            clear(
                    board,
                    board.in(Phase.UPSTREAM_FAILED).stream()
                            .filter(task -> below.contains(task.node()))
                            .toList());
            draft.reopen(board, draft.original().record().life().spentTries());
        }
    }

    /** A mapped task with no instance left standing is expanded anew, since its inputs may have changed. */
    private static void clear(Board board, List<Stretch> stretches) {
        stretches.forEach(board::clear);
        for (Node node : stretches.stream().map(Stretch::node).distinct().toList()) {
            if (board.width(node) > 0
                    && board.stretches(node).stream()
                            .allMatch(task -> task.cell().phase() == Phase.PENDING)) {
                board.stretches(node, TaskRef.UNMAPPED, 0).forEach(board::clear);
            }
        }
    }
}
