package io.idlewind.engine.load;

import com.google.common.primitives.Ints;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Applies each task's {@code weight_rule}. */
final class Priorities {
    /** Whose weights are added to a task's own. */
    enum Rule {
        DOWNSTREAM,
        UPSTREAM,
        ABSOLUTE
    }

    private final int[] weights;
    private final Map<Integer, BitSet> byWeight = new HashMap<>();
    private final Supplier<Reach> descendants;
    private final Supplier<Reach> ancestors;

    Priorities(int[] weights, Supplier<Reach> descendants, Supplier<Reach> ancestors) {
        this.weights = weights;
        this.descendants = descendants;
        this.ancestors = ancestors;
        for (int i = 0; i < weights.length; i++) {
            byWeight.computeIfAbsent(weights[i], _ -> new BitSet()).set(i);
        }
    }

    int of(Member task, Rule rule) {
        long others = rule == Rule.ABSOLUTE
                ? 0
                : (rule == Rule.UPSTREAM ? ancestors : descendants).get().total(task, byWeight, weights);
        return Ints.saturatedCast(weights[task.index] + others);
    }
}
