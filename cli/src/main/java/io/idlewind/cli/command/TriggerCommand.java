package io.idlewind.cli.command;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.Requests;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Graph;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Start a run of a deployed DAG.",
        footer = {
            "%nExamples:",
            "  idlewind trigger etl --conf '{\"region\": \"eu\"}'",
            "  idlewind trigger etl --run-id month-end --wait --stack prod"
        })
final class TriggerCommand extends InstallationAction {
    @Mixin
    DagArgument which = new DagArgument();

    @Mixin
    TriggerOptions options = new TriggerOptions();

    @Option(names = "--wait", description = "Wait for the run to end. If no scheduler is running, do its work here.")
    boolean await;

    @Override
    protected int run(Terminal terminal, Installation installation) throws InterruptedException {
        Engine engine = installation.engine();
        Graph graph = engine.catalog().graph(which.dagId);
        Trigger trigger = options.toTrigger(graph.dag(), terminal, installation.now());
        Starter.Started started = engine.triggers().fire(trigger, Requests.newId(engine));
        options.checkRepeat(engine, graph, trigger, started, terminal);
        if (engine.catalog().isPaused(which.dagId)) {
            terminal.note(
                    "The DAG is paused, so the run waits for: idlewind unpause ", which.dagId, installation.options());
        }
        if (await) {
            return Follower.await(installation, terminal, List.of(started.run()), json);
        }
        Hints.warnIfUnserved(installation, terminal);
        return answer(
                terminal,
                RunReports.summary(engine.inspector().run(started.run())).with("created", started.created()),
                started.run().runId());
    }
}
