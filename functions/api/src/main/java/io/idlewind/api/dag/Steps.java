package io.idlewind.api.dag;

import java.util.List;
import java.util.stream.Stream;

/** Several steps side by side. */
record Steps(List<Step> steps) implements Step {
    static Stream<Member> membersOf(Step step) {
        if (step instanceof Steps several) {
            return several.steps.stream().flatMap(Steps::membersOf);
        }
        return Stream.of(step instanceof Group group ? group.member : ((Output<?>) step).member);
    }
}
