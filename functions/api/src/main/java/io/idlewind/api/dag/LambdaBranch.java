package io.idlewind.api.dag;

import io.idlewind.api.Branch;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows what a lambda chooses. */
record LambdaBranch() implements Branch<Object> {
    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        return Body.run(task, choice -> {
            List<String> ids = idsOf(Body.unwrapped(choice)).toList();
            return Outcome.follow(ids, ids.isEmpty() ? null : ids.size() == 1 ? ids.getFirst() : ids);
        });
    }

    private static Stream<String> idsOf(@Nullable Object choice) {
        return switch (choice) {
            case null -> Stream.empty();
            case String id -> Stream.of(id);
            case Collection<?> several -> several.stream().flatMap(LambdaBranch::idsOf);
            case Step step -> Steps.membersOf(step).map(Member::id);
            default ->
                throw new TaskFailure(
                        "a branch must return a task, a group, an id, a list of them or null, but it returned "
                                + choice);
        };
    }
}
