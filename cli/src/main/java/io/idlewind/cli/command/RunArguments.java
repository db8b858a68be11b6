package io.idlewind.cli.command;

import io.idlewind.engine.Engine;
import io.idlewind.engine.run.Run;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The two arguments that name a run. */
final class RunArguments extends DagArgument {
    private static final String RUN = "The run's id, or `latest`.";

    @Parameters(index = "1", paramLabel = "RUN", description = RUN)
    String runId;

    Run find(Engine engine) {
        return engine.inspector().named(dagId, runId);
    }

    /** The same for a command that can do without the run. */
    static final class IfGiven extends DagArgument {
        @Parameters(index = "1", arity = "0..1", paramLabel = "RUN", description = RUN)
        @Nullable
        String runId;

        Optional<Run> find(Engine engine) {
            return Optional.ofNullable(runId).map(name -> engine.inspector().named(dagId, name));
        }
    }
}
