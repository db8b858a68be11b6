package io.idlewind.cli.control;

import io.idlewind.engine.Engine;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Run;
import java.util.Comparator;
import java.util.List;

/** The tasks of one run that a clear or a mark would change, or has changed. */
public record Change(RunKey run, List<TaskRef> tasks) {
    /**
     * What an edit would touch, oldest run first, leaving out runs where that is nothing.
     *
     * @throws BadInput if it names a task that one of the runs lacks
     */
    public static List<Change> preview(List<Run> runs, Edit edit) {
        return runs.stream()
                .sorted(Comparator.comparing(run -> run.key().logicalDate()))
                .map(run -> new Change(
                        run.key(),
                        edit.touches(run, run.board()).stream()
                                .flatMap(Board.Stretch::refs)
                                .toList()))
                .filter(change -> !change.tasks().isEmpty())
                .toList();
    }

    /** Makes the edit to the runs of a preview, and returns what it did touch. */
    public static List<Change> apply(Engine engine, List<Change> preview, Edit edit) {
        return preview.stream()
                .map(change -> new Change(change.run(), engine.supervisor().edit(change.run(), edit)))
                .toList();
    }

    public Fields asJson() {
        return new Fields()
                .with(run)
                .with("tasks", tasks.stream().map(TaskRef::toString).toList());
    }
}
