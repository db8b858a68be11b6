package io.idlewind.operators.core;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.idlewind.api.Branch;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Follows the tasks that a template names, and skips the other tasks directly below it.")
public record BranchOperator(
        @Doc("A task or group id, or a list of them. Empty text, `None` or an empty list follows nothing.")
        @Templated
        @Nullable
        Object follow)
        implements Branch<Object> {
    /** No id holds any of these, so what a template prints for a list, tuple or set splits into its ids. */
    private static final Splitter PRINTED_IDS = Splitter.on(
                    CharMatcher.anyOf("[](){},'\"").or(CharMatcher.whitespace()))
            .omitEmptyStrings();

    @Override
    public Outcome<Object> run(TaskContext task) {
        List<String> ids = PRINTED_IDS
                .splitToStream(follow == null ? "" : follow.toString())
                .filter(id -> !id.equals("None") || task.dag().taskIds().contains(id))
                .toList();
        return Outcome.follow(ids, ids.isEmpty() ? null : ids.size() == 1 ? ids.getFirst() : ids);
    }
}
