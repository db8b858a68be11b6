package io.idlewind.engine.load;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** For each task, all the tasks that lie in one direction from it. Bitmaps keep this cheap on the largest DAG. */
final class Reach {
    private final BitSet[] reached;

    /**
     * Follows the edges.
     *
     * @param order each task after all that {@code next} gives for it
     */
    Reach(List<Member> order, Function<Member, Collection<Member>> next) {
        reached = new BitSet[order.size()];
        for (Member task : order) {
            BitSet all = new BitSet();
            for (Member neighbour : next.apply(task)) {
                if (!all.get(neighbour.index)) {
                    all.or(reached[neighbour.index]);
                    all.set(neighbour.index);
                }
            }
            reached[task.index] = all;
        }
    }

    boolean includes(Member from, Member other) {
        return reached[from.index].get(other.index);
    }

    /** The sum of the weights of all that a task reaches, given the tasks that have each weight. */
    long total(Member from, Map<Integer, BitSet> byWeight, int[] weights) {
        BitSet all = reached[from.index];
        long total = 0;
        // Counting a word at a time pays while there are few distinct weights, as there nearly always are.
        if (byWeight.size() > Long.SIZE) {
            for (int i = all.nextSetBit(0); i >= 0; i = all.nextSetBit(i + 1)) {
                total += weights[i];
            }
            return total;
        }
        for (Map.Entry<Integer, BitSet> weight : byWeight.entrySet()) {
            BitSet those = all;
            if (byWeight.size() > 1) {
                those = (BitSet) all.clone();
                those.and(weight.getValue());
            }
            total += (long) weight.getKey() * those.cardinality();
        }
        return total;
    }
}
