package io.idlewind.cli.diagram;

import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Draws a DAG for a terminal, as {@code git log --graph} draws history: a row for each task, and below each task a
 * lane that runs down to the last task that depends on it.
 */
public final class Lanes {
    /** More than this cannot be followed by eye. */
    private static final int MOST_LANES = 16;

    private Lanes() {}

    /** The drawing for each task's row, in the order of the graph; empty if the DAG is too wide to draw. */
    public static Optional<List<String>> of(Graph graph) {
        List<@Nullable Node> lanes = new ArrayList<>();
        int[] unreached = graph.nodes().stream()
                .mapToInt(node -> node.downstream().size())
                .toArray();
        List<String> rows = new ArrayList<>();
        for (Node node : graph.nodes()) {
            BitSet joined = new BitSet();
            for (Node above : node.upstream()) {
                int lane = lanes.indexOf(above);
                joined.set(lane);
                if (--unreached[above.index()] == 0) {
                    lanes.set(lane, null);
                }
            }
            int own = joined.stream()
                    .filter(lane -> lanes.get(lane) == null)
                    .findFirst()
                    .orElseGet(() -> freeLane(lanes));
            if (own >= MOST_LANES) {
                return Optional.empty();
            }
            joined.set(own);
            rows.add(row(lanes, joined, own));
            lanes.set(own, node.downstream().isEmpty() ? null : node);
        }
        return Optional.of(rows);
    }

    private static int freeLane(List<@Nullable Node> lanes) {
        if (!lanes.contains(null)) {
            lanes.add(null);
        }
        return lanes.indexOf(null);
    }

    private static String row(List<@Nullable Node> lanes, BitSet joined, int own) {
        int first = joined.nextSetBit(0);
        int last = joined.length() - 1;
        StringBuilder row = new StringBuilder();
        for (int lane = 0; lane < lanes.size(); lane++) {
            boolean goesOn = lanes.get(lane) != null;
            char between = lane >= first && lane < last ? '─' : ' ';
            if (lane == own) {
                row.append('●');
            } else if (joined.get(lane)) {
                row.append((goesOn ? "├┼┤" : "╰┴╯").charAt(lane == first ? 0 : lane == last ? 2 : 1));
            } else {
                row.append(goesOn ? '│' : between);
            }
            row.append(between);
        }
        return row.toString().stripTrailing();
    }
}
