package io.idlewind.engine.run;

import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Node;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What {@code depends_on_past}, {@code wait_for_downstream} and a task's context ask of a DAG's earlier runs. */
public final class Past {
    private static final int PAGE = 20;

    private Past() {}

    /** As in Airflow, a schedule that catches up pays no heed to manual runs. */
    public static Optional<Run> previous(Runs runs, Run run) {
        boolean skipManual = run.graph().dag().schedule().catchup() && run.type() != RunType.MANUAL;
        return latestBefore(runs, run, earlier -> !(skipManual && earlier.type() == RunType.MANUAL));
    }

    public static Optional<Run> previousSuccess(Runs runs, Run run) {
        return latestBefore(runs, run, earlier -> earlier.state() == RunState.SUCCESS);
    }

    private static Optional<Run> latestBefore(Runs runs, Run run, Predicate<Run> wanted) {
        List<Run> page = runs.beyond(run.key(), true, 1);
        while (!page.isEmpty()) {
            for (Run earlier : page) {
                if (earlier.key().logicalDate().isBefore(run.key().logicalDate()) && wanted.test(earlier)) {
                    return Optional.of(earlier);
                }
            }
            page = runs.beyond(page.getLast().key(), true, PAGE);
        }
        return Optional.empty();
    }

    /** The task of the previous run that a task is waiting for. */
    public static Optional<Node> blocker(Run previous, Node node) {
        boolean below = node.task().past() == TaskDefinition.Past.ITSELF_AND_DOWNSTREAM;
        return previous.graph().find(node.id()).stream()
                .flatMap(same -> Stream.concat(Stream.of(same), below ? same.downstream().stream() : Stream.empty()))
                .filter(earlier -> !isGood(previous.board(), earlier))
                .findFirst();
    }

    /** Whether all of a task's instances have succeeded or been skipped. */
    static boolean isGood(Board board, Node node) {
        Tally tally = board.tally(node);
        return tally.failures() + tally.unfinished() == 0;
    }
}
