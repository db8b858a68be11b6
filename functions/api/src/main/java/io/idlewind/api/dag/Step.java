package io.idlewind.api.dag;

import java.util.Collection;
import java.util.List;

/**
 * A task, a group, or several of them: one end of a dependency. Airflow's {@code a >> [b, c] >> d << e} is {@code
 * a.then(b, c).then(d).after(e)}.
 */
public sealed interface Step permits Output, Group, Steps {
    /** Runs each of the others after this, and returns them. */
    default Step then(Step... next) {
        return then(List.of(next));
    }

    default Step then(Collection<? extends Step> next) {
        return all(next).after(this);
    }

    /** Runs this after all of the others, and returns it. */
    default Step after(Step... earlier) {
        Steps.membersOf(this).forEach(member -> Steps.membersOf(all(earlier)).forEach(member::dependOn));
        return this;
    }

    /** Several steps side by side. */
    static Step all(Step... steps) {
        return all(List.of(steps));
    }

    static Step all(Collection<? extends Step> steps) {
        return new Steps(List.copyOf(steps));
    }

    /** Runs the steps one after another. */
    static void chain(List<? extends Step> steps) {
        for (int i = 1; i < steps.size(); i++) {
            steps.get(i).after(steps.get(i - 1));
        }
    }
}
