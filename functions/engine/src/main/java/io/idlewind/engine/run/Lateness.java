package io.idlewind.engine.run;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Alert;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.common.Phrases;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out when a run's SLAs and deadline fall, and which of them it has missed. */
final class Lateness {
    /** Later than any SLA or deadline. */
    static final Duration NEVER = Duration.ofDays(365_000);

    private static final int NAMED_TASKS = 10;

    private Lateness() {}

    /** The first SLA or deadline after the one last judged, as a time since the run was due. */
    static Optional<Duration> next(Graph graph, @Nullable Duration judged) {
        Duration after = requireNonNullElse(judged, Duration.ofNanos(-1));
        Duration sla = graph.bySla().higherKey(after);
        Duration deadline = graph.dag().deadline();
        boolean deadlineFirst =
                deadline != null && deadline.compareTo(after) > 0 && (sla == null || deadline.compareTo(sla) < 0);
        return Optional.ofNullable(deadlineFirst ? deadline : sla);
    }

    /** The alerts due when an unfinished run reaches a time given by {@link #next}. */
    static List<RunRecord.Owed> missedAt(Board board, Duration limit) {
        List<RunRecord.Owed> missed = new ArrayList<>();
        List<Node> late = board.graph().bySla().getOrDefault(limit, List.of()).stream()
                .filter(node -> !Past.isGood(board, node))
                .toList();
        if (!late.isEmpty()) {
            missed.add(new RunRecord.Owed(
                    "sla-" + limit,
                    Alert.Kind.SLA_MISS,
                    names(late) + " missed the SLA of " + Durations.inWords(limit)));
        }
        if (limit.equals(board.graph().dag().deadline())) {
            missed.add(RunRecord.Owed.deadline(limit));
        }
        return missed;
    }

    static String names(List<Node> nodes) {
        return Phrases.some(nodes.stream().map(Node::id).toList(), NAMED_TASKS);
    }
}
