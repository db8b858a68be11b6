package io.idlewind.cli.command;

import io.idlewind.cli.control.Change;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run tasks again, in one run or in a range of dates. Those that are running are stopped first.",
        footer = {
            "%nExamples:",
            "  idlewind clear etl latest --failed --wait",
            "  idlewind clear etl month-end transform --downstream --newest",
            "  idlewind clear etl --from 2024-03-01 --to 2024-03-07 --task load --dry-run"
        })
final class ClearCommand extends InstallationAction {
    @Mixin
    RunArguments.IfGiven which = new RunArguments.IfGiven();

    @Parameters(
            index = "2..*",
            paramLabel = "TASK",
            description = "Tasks, groups or instances such as copy[3]; all by default.")
    List<String> tasks = new ArrayList<>();

    @Option(
            names = {"-t", "--task"},
            paramLabel = "TASK",
            description = "The same, for a range of dates. It may be repeated.")
    List<String> moreTasks = new ArrayList<>();

    @Mixin
    DateRange range = new DateRange();

    @Mixin
    EditOptions options = new EditOptions();

    @Option(
            names = "--newest",
            description = "Move the runs to the DAG's current definition. By default each keeps its own.")
    boolean newest;

    @Option(
            names = {"-y", "--yes"},
            description = "Clear a range without asking.")
    boolean yes;

    @Option(names = "--wait", description = "Wait for the runs to end. If no scheduler is running, do their work here.")
    boolean await;

    @Override
    protected int run(Terminal terminal, Installation installation) throws IOException, InterruptedException {
        if ((which.runId != null) == range.isGiven()) {
            throw new BadInput(
                    "name either a run, or a range with --from and --to; with a range, name tasks with --task");
        }
        Engine engine = installation.engine();
        List<Run> runs = which.find(engine)
                .map(List::of)
                .orElseGet(() -> range.of(engine, which.dagId, null).find(engine, Integer.MAX_VALUE));
        Selection selection =
                options.select(Stream.concat(tasks.stream(), moreTasks.stream()).toList());
        Edit edit = new Edit.Clear(selection, newest ? engine.catalog().graph(which.dagId) : null);
        List<Change> preview = Change.preview(runs, edit);
        if (!newest && !preview.isEmpty() && runs.stream().anyMatch(engine.inspector()::isOutdated)) {
            terminal.note("warning: a run keeps its own copy of the DAG and its files, and the deployed one differs;"
                    + " give --newest to use that");
        }
        if (options.dryRun || preview.isEmpty()) {
            return answer(terminal, options.asJson(preview), EditOptions.inWords("Would clear", preview));
        }
        if (range.isGiven() && !yes) {
            terminal.note(EditOptions.inWords("Would clear", preview));
            if (!terminal.confirm("Clear them?")) {
                throw new BadInput("nothing was cleared; give --yes to clear " + Words.count(preview.size(), "run"));
            }
        }
        List<Change> changes = Change.apply(engine, preview, edit);
        if (await) {
            terminal.note(EditOptions.inWords("Cleared", changes));
            return Follower.await(
                    installation, terminal, changes.stream().map(Change::run).toList(), json);
        }
        Hints.warnIfUnserved(installation, terminal);
        return answer(terminal, options.asJson(changes), EditOptions.inWords("Cleared", changes));
    }
}
