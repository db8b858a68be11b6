package io.idlewind.cli.command;

import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.run.Run;
import picocli.CommandLine.Parameters;

/** The two arguments that name a run. */
public final class RunArguments {
    @Parameters(index = "0", paramLabel = "DAG", description = "The DAG's id.")
    String dagId;

    @Parameters(index = "1", paramLabel = "RUN", description = "The run's id, or `latest`.")
    String runId;

    public Run find(Engine engine) {
        return find(engine, dagId, runId);
    }

    /** A run that is really named "latest" comes before the one with the latest logical date. */
    static Run find(Engine engine, String dagId, String runId) {
        try {
            return engine.inspector().run(dagId, runId);
        } catch (BadInput e) {
            if (!runId.equals("latest")) {
                throw e;
            }
            engine.catalog().get(dagId);
            return engine.runs().latest(dagId, null, 1).stream()
                    .findFirst()
                    .orElseThrow(() -> new BadInput("DAG '" + dagId + "' has no runs yet"));
        }
    }
}
