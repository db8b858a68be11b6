package io.idlewind.engine.inspect;

import io.idlewind.api.TaskState;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Cell;
import io.idlewind.engine.tries.Try;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One task instance of a run.
 *
 * @param tryNumber of its latest try that started; 0 if none has
 * @param attempt its try since it was last cleared, if it has one and the view is a detailed one
 */
public record TaskView(
        TaskRef ref,
        TaskState state,
        int tryNumber,
        @Nullable Try attempt) {
    /** The instances of a stretch, without their tries. */
    public static Stream<TaskView> of(Board.Stretch stretch) {
        return stretch.refs().map(ref -> of(ref, stretch.cell()));
    }

    public static TaskView of(TaskRef ref, Cell cell) {
        return new TaskView(ref, cell.phase().state(), cell.tries(), null);
    }

    /** The name that {@code map_index_template} gave the instance, if any. */
    public @Nullable String label() {
        return attempt == null ? null : attempt.output().label();
    }
}
