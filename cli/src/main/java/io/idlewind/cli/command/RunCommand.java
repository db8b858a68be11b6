package io.idlewind.cli.command;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Deployments;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.Requests;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.schedule.Timetable;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Load a file or folder, run one DAG and the runs that it causes, and wait.",
        footer = {
            "%nIt starts no schedule and leaves deployed DAGs as they are. Give the id of an interrupted run to resume it.",
            "%nExamples:",
            "  idlewind run examples/quickstart.yaml",
            "  idlewind run dags/ --dag etl --logical-date 2024-03-15 --conf '{\"region\": \"eu\"}'",
            "  idlewind run dags/etl.yaml --scheduled"
        })
final class RunCommand extends Action {
    @Mixin
    DagFileArguments source = new DagFileArguments();

    @Mixin
    TriggerOptions manual = new TriggerOptions();

    @Option(names = "--scheduled", description = "Make the runs that the DAG's schedule makes due now, oldest first.")
    boolean scheduled;

    @Option(names = "--stack", paramLabel = "NAME", description = "Run it on this deployed stack.")
    @Nullable
    String stack;

    @Override
    protected int run(Session session) throws InterruptedException {
        if (scheduled && manual.isGiven()) {
            throw new BadInput(
                    "--scheduled takes its ids and dates from the schedule; leave out --run-id, --logical-date and --conf");
        }
        Terminal terminal = session.terminal();
        Loaded loaded = Definitions.load(source.path, session.environment(), session.now());
        DagDefinition dag = Definitions.choose(loaded, source.dagId);
        loaded.report().forEach(terminal::note);
        try (Installation installation = session.open(stack)) {
            List<String> refusals = installation.refusals(
                    new Deployment(List.of(dag), loaded.deployment().bundle()));
            if (!refusals.isEmpty()) {
                throw new BadInput(String.join("\n", refusals));
            }
            Graph graph = requireNonNull(new Deployments(installation)
                    .storeEach(loaded.deployment(), Deployer.Mode.RUN_ONLY, (refused, why) -> {
                        if (refused.id().equals(dag.id())) {
                            throw why;
                        }
                        terminal.note(String.valueOf(why.getMessage()));
                    })
                    .get(dag.id()));
            Follower follower = new Follower(installation, terminal, true);
            return scheduled
                    ? runScheduled(installation, graph, follower, terminal)
                    : runOnce(installation, graph, follower, terminal);
        }
    }

    private int runOnce(Installation installation, Graph graph, Follower follower, Terminal terminal)
            throws InterruptedException {
        Trigger trigger = manual.toTrigger(graph.dag(), terminal, installation.now());
        String runId = requireNonNull(trigger.runId());
        installation.expect(trigger.dagId(), runId);
        Engine engine = installation.engine();
        Starter.Started started = engine.triggers().fire(graph, trigger, Requests.newId(engine), null);
        manual.checkRepeat(engine, graph, trigger, started, terminal);
        if (!started.created()) {
            installation.workOn(started.run());
        }
        follower.follow(started.run(), "--run-id " + runId);
        return follower.conclude(json);
    }

    private int runScheduled(Installation installation, Graph graph, Follower follower, Terminal terminal)
            throws InterruptedException {
        Instant now = installation.now();
        Iterator<Slot> due = Plan.due(graph, null, now).iterator();
        if (!due.hasNext()) {
            throw new BadInput(
                    "the schedule of DAG '" + graph.dag().id()
                            + "' makes no run due now; `idlewind next` shows when it will, and without --scheduled it runs at once");
        }
        while (due.hasNext()) {
            Slot slot = due.next();
            installation.expect(graph.dag().id(), Timetable.runId(RunType.SCHEDULED, slot));
            RunKey key = installation
                    .engine()
                    .scheduler()
                    .start(graph, slot, now, null)
                    .run();
            Run run = installation.engine().inspector().run(key);
            if (run.record().header().createdAt().isBefore(now)) {
                terminal.note("Run ", key.runId(), " exists, so no other was started.");
                installation.workOn(key);
            }
            follower.follow(key, "--scheduled");
        }
        return follower.conclude(json);
    }
}
