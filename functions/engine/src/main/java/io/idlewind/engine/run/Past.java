package io.idlewind.engine.run;

import io.idlewind.api.RunType;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.definition.TriggerRule;
import io.idlewind.engine.graph.Node;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code depends_on_past} and {@code wait_for_downstream} ask of a DAG's previous run. */
public final class Past {
    private static final int PAGE = 20;

    private Past() {}

    /** As in Airflow, a schedule that catches up pays no heed to manual runs. */
    public static Optional<Run> previous(Runs runs, Run run) {
        boolean skipManual = run.graph().dag().schedule().catchup() && run.type() != RunType.MANUAL;
        List<Run> page = runs.beyond(run.key(), true, 1);
        while (!page.isEmpty()) {
            for (Run earlier : page) {
                if (earlier.key().logicalDate().isBefore(run.key().logicalDate())
                        && !(skipManual && earlier.type() == RunType.MANUAL)) {
                    return Optional.of(earlier);
                }
            }
            page = runs.beyond(page.get(page.size() - 1).key(), true, PAGE);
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
        TriggerRule.Tally tally = board.tally(node);
        return tally.failures() + tally.unfinished() == 0;
    }
}
