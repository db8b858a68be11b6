package io.idlewind.cli.command;

import io.idlewind.cli.control.Requests;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.run.Run;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a manual run is given. */
final class TriggerOptions {
    @Option(
            names = {"-r", "--run-id"},
            paramLabel = "ID",
            description = "Names the run. The same id twice is one run.")
    @Nullable
    String runId;

    @Option(
            names = {"-l", "--logical-date"},
            paramLabel = "T",
            description = "Its logical date (default now), in the DAG's time zone unless it has an offset.")
    @Nullable
    String logicalDate;

    @Option(
            names = {"-c", "--conf"},
            paramLabel = "JSON",
            description = "Its conf: a JSON object, @FILE, or - for standard input.")
    @Nullable
    String conf;

    boolean isGiven() {
        return runId != null || logicalDate != null || conf != null;
    }

    Trigger toTrigger(DagDefinition dag, Terminal terminal, Instant now) {
        return new Trigger(
                dag.id(),
                runId == null ? Requests.manualRunId(now) : runId,
                logicalDate == null
                        ? now
                        : Requests.time(
                                "--logical-date", logicalDate, dag.schedule().zone()),
                Inputs.conf(conf, terminal));
    }

    /** If the run existed, says so, and refuses a date or conf that it does not have. */
    void checkRepeat(Engine engine, Graph graph, Trigger trigger, Starter.Started started, Terminal terminal) {
        if (!started.created()) {
            Run run = engine.inspector().run(started.run());
            if ((logicalDate != null && !run.key().logicalDate().equals(trigger.logicalDate()))
                    || (conf != null && !engine.inspector().conf(run).equals(trigger.conf()))) {
                throw new BadInput("run '" + run.key().runId()
                        + "' exists with another logical date or conf; choose another --run-id");
            }
            terminal.note(
                    "Run ",
                    run.key().runId(),
                    " exists, so no other was started.",
                    run.graph().runsAs(graph) ? "" : " It keeps the earlier definition that it started with.");
        }
    }
}
