package io.idlewind.cli.command;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.TaskState;
import io.idlewind.cli.control.Change;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Run;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Give tasks a final state without running them. What their failure held back goes on.",
        footer = {
            "%nExamples:",
            "  idlewind mark etl latest wait_for_file --state success",
            "  idlewind mark etl month-end --failed --state skipped --dry-run"
        })
final class MarkCommand extends InstallationAction {
    @Mixin
    RunArguments which = new RunArguments();

    @Parameters(
            index = "2..*",
            paramLabel = "TASK",
            description = "Tasks, groups or instances such as copy[3]; all by default.")
    List<String> tasks = new ArrayList<>();

    @Option(names = "--state", required = true, paramLabel = "STATE", description = "success, failed or skipped.")
    @Nullable
    TaskState state;

    @Mixin
    EditOptions options = new EditOptions();

    @Override
    protected int run(Terminal terminal, Installation installation) {
        Engine engine = installation.engine();
        Edit edit = new Edit.Mark(options.select(tasks), requireNonNull(state));
        Run run = which.find(engine);
        List<Change> changes = Change.preview(List.of(run), edit);
        if (!options.dryRun) {
            changes = Change.apply(engine, changes, edit);
            if (!engine.inspector().run(run.key()).state().isFinal()) {
                Hints.warnIfUnserved(installation, terminal);
            }
        }
        return answer(
                terminal,
                options.asJson(changes),
                EditOptions.inWords((options.dryRun ? "Would mark " : "Marked ") + state, changes));
    }
}
