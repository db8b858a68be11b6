package io.idlewind.engine.run;

import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TryKey;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A run as it stood at one moment, with its definition and its tasks' states. */
public record Run(RunKey key, RunRecord record, Board board, long version) {
    public Graph graph() {
        return board.graph();
    }

    public RunState state() {
        return record.life().state();
    }

    public RunType type() {
        return record.header().type();
    }

    public Slot slot() {
        return record.header().slot();
    }

    /** The run as an earlier definition of it would see it. */
    public Run under(Graph earlier) {
        return earlier.hash().equals(graph().hash())
                ? this
                : new Run(key, record, Migration.to(earlier, board, 0), version);
    }

    /** Every try that it may have had, also of instances that a smaller expansion has since left out. */
    public List<TryKey> everyTry() {
        return board.where(cell -> cell.tries() > 0).stream()
                .flatMap(stretch -> stretch.refs()
                        .flatMap(task -> IntStream.rangeClosed(1, stretch.cell().tries())
                                .mapToObj(number -> new TryKey(key, task, number))))
                .toList();
    }

    /** The latest tries of the given instances. */
    public List<TryKey> triesOf(List<Board.Stretch> stretches) {
        return stretches.stream()
                .flatMap(stretch -> stretch.refs()
                        .map(task -> new TryKey(key, task, stretch.cell().tries())))
                .toList();
    }

    /** The slots that it takes of each shared limit. */
    public Map<String, Integer> usage() {
        return Dispatch.usage(board, state());
    }
}
