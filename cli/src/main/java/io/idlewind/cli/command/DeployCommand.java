package io.idlewind.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Deployments;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.cli.terminal.Text;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.load.Loaded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Publish DAGs, showing first what will change. Any fault deploys nothing.",
        footer = {
            "%nExamples:",
            "  idlewind deploy dags/ --dry-run",
            "  idlewind deploy dags/ --stack prod --from-now --prune"
        })
final class DeployCommand extends Action {
    @Parameters(paramLabel = "PATH", description = DagFileArguments.PATH)
    Path path;

    @Option(names = "--stack", paramLabel = "NAME", description = "Deploy to this stack, not the embedded store.")
    @Nullable
    String stack;

    @Option(names = "--dry-run", description = "Show the plan, and change nothing.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Start the runs for past slots without asking.")
    boolean yes;

    @Option(
            names = "--from-now",
            description = "Start new schedules at their next firing, with no run for a past slot.")
    boolean fromNow;

    @Option(
            names = "--prune",
            description = "Retire the deployed DAGs that the folder does not hold. Their history is kept.")
    boolean prune;

    @Override
    protected int run(Session session) throws IOException {
        if (prune && Files.isRegularFile(path)) {
            throw new BadInput(
                    "--prune would retire every DAG that is not in this one file; give the folder of all the DAGs");
        }
        Terminal terminal = session.terminal();
        Loaded loaded = Definitions.load(path, session.environment(), session.now());
        try (Installation installation = session.open(stack)) {
            Deployments deployments = new Deployments(installation);
            List<Plan> plans = deployments.plan(loaded);
            List<String> absent = Files.isDirectory(path) ? deployments.absentFrom(loaded.deployment()) : List.of();
            loaded.report().forEach(terminal::note);
            Consumer<Text> lines = json ? terminal::note : terminal::print;
            plans.stream().filter(plan -> plan.change() != Plan.Change.SAME).forEach(plan -> show(plan, lines));
            absent.forEach(id -> lines.accept(Text.of(
                    prune ? "- " : "? ",
                    id,
                    prune ? ": retired" : ": deployed, but not in this folder; --prune retires it")));
            if (!dryRun) {
                confirm(plans, terminal);
                deployments.deploy(loaded.deployment(), fromNow ? Deployer.Mode.FROM_NOW : Deployer.Mode.WITH_PAST);
                absent.stream().filter(_ -> prune).forEach(deployments::retire);
                Hints.warnIfUnserved(installation, terminal);
            }
            long changed = plans.stream()
                    .filter(plan -> plan.change() != Plan.Change.SAME)
                    .count();
            return answer(
                    terminal,
                    new Fields()
                            .with("dry_run", dryRun)
                            .with(
                                    "dags",
                                    plans.stream().map(Deployments::asJson).toList())
                            .with(prune ? "retired" : "absent", absent),
                    dryRun ? "Would deploy " : "Deployed ",
                    Words.count(changed, "DAG"),
                    "; ",
                    plans.size() - changed,
                    " unchanged.");
        }
    }

    private void show(Plan plan, Consumer<Text> lines) {
        boolean added = plan.change() == Plan.Change.ADDED;
        lines.accept(
                added
                        ? Text.of(
                                Text.Style.GREEN.of("+ ", plan.dagId()),
                                ": new, with ",
                                Words.count(plan.addedTasks().size(), "task"))
                        : Text.of(Text.Style.YELLOW.of("~ ", plan.dagId()), ": changed"));
        if (!added && !plan.addedTasks().isEmpty()) {
            lines.accept(Text.of("    tasks added: ", Words.some(plan.addedTasks())));
        }
        if (!plan.removedTasks().isEmpty()) {
            lines.accept(Text.of("    tasks removed: ", Words.some(plan.removedTasks())));
        }
        if (plan.scheduleChanges() || (added && plan.firingNext() != null)) {
            lines.accept(Text.of(
                    "    next firing: ",
                    requireNonNullElse(plan.firingNext(), "none"),
                    plan.scheduleChanges() ? Text.of(", was ", requireNonNullElse(plan.firingWas(), "none")) : ""));
        }
        if (plan.overdueCount() > 0 && !fromNow) {
            lines.accept(Text.of(
                    "    starts ",
                    plan.overdueCount() == Plan.COUNTED ? "at least " : "",
                    Words.count(plan.overdueCount(), "run"),
                    " for past slots:"));
            plan.overdue().forEach(slot -> lines.accept(Text.of("      ", slot.logicalDate())));
            if (plan.overdueCount() > plan.overdue().size()) {
                lines.accept(Text.of(
                        "      and ", plan.overdueCount() - plan.overdue().size(), " more"));
            }
        }
    }

    private void confirm(List<Plan> plans, Terminal terminal) throws IOException {
        long runs = plans.stream().mapToLong(Plan::overdueCount).sum();
        if (runs > 0
                && !yes
                && !fromNow
                && !terminal.confirm("Start " + Words.count(runs, "run") + " for past slots?")) {
            throw new BadInput("nothing was deployed, as it would start " + Words.count(runs, "run")
                    + " for past slots; give --yes to start them, or --from-now to pass over them");
        }
    }
}
