package io.idlewind.engine.load;

import io.idlewind.engine.definition.Deployment;
import java.util.List;

/**
 * The DAGs that compiled, and all that was found wrong.
 *
 * @param problems by file and line. One in a shared default or a factory appears once for each DAG that it affects.
 */
public record Loaded(Deployment deployment, List<Problem> problems) {
    /** Whether {@code validate} and {@code deploy} must refuse. */
    public boolean hasErrors() {
        return problems.stream().anyMatch(Problem::isError);
    }

    /** The problems as lines to print, each once. */
    public List<String> report() {
        return problems.stream().map(Problem::toString).distinct().toList();
    }

    public Readiness readiness() {
        return Readiness.of(this);
    }
}
