package io.idlewind.engine.run;

import io.idlewind.api.TriggerRule;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import java.time.Instant;
import java.util.OptionalInt;

/** Says what is to become of a pending task. Every verdict but {@code WAIT} holds whatever ends next. */
public final class Judge {
    private Judge() {}

    /** Branches come first, then setups, then the task's own trigger rule. */
    public static Verdict verdict(Board board, Node node, int mapIndex) {
        TriggerRule rule = node.task().triggerRule();
        if (node.gates().stream().anyMatch(gate -> board.skips(gate, node, mapIndex))) {
            return Verdict.SKIPPED;
        }
        if (rule == TriggerRule.ALWAYS) {
            return Verdict.RUN;
        }
        if (board.tally(node.gates(), node, mapIndex).unfinished() > 0) {
            return Verdict.WAIT;
        }
        Verdict bySetups =
                Verdict.of(TriggerRule.ALL_SUCCESS, board.tally(node.neededSetups(), node, mapIndex), Tally.EMPTY);
        return bySetups != Verdict.RUN
                ? bySetups
                : Verdict.of(rule, board.above(node, mapIndex), board.tally(node.setupsAbove(), node, mapIndex));
    }

    /** How many instances an expansion gives, up to one past the limit; empty if an input has no length. */
    public static OptionalInt width(Board board, Expansion expansion) {
        long product = 1;
        for (Expansion.Input input : expansion.inputs()) {
            OptionalInt length = board.length(input);
            if (length.isEmpty()) {
                return length;
            }
            product = Math.min(product * length.getAsInt(), Limits.MAPPED_INSTANCES + 1);
        }
        return OptionalInt.of((int) product);
    }

    /** Whether the task's own start and end dates leave out this logical date. The DAG's dates bind only its schedule. */
    public static boolean isOutOfSeason(Graph graph, Node node, Instant logicalDate) {
        Instant start = node.task().startDate();
        Instant end = node.task().endDate();
        Schedule schedule = graph.dag().schedule();
        return (start != null && logicalDate.isBefore(start) && !start.equals(schedule.start()))
                || (end != null && logicalDate.isAfter(end) && !end.equals(schedule.end()));
    }
}
