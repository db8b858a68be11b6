package io.idlewind.cli.command;

import io.idlewind.cli.control.Change;
import io.idlewind.cli.control.Fields;
import io.idlewind.engine.run.Selection;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** What {@code clear} and {@code mark} have in common: which tasks besides those named, and showing the change. */
final class EditOptions {
    @Option(
            names = {"-d", "--downstream"},
            description = "Also the tasks below them.")
    boolean downstream;

    @Option(
            names = {"-u", "--upstream"},
            description = "Also the tasks above them.")
    boolean upstream;

    @Option(
            names = {"--failed", "--only-failed"},
            description = "Only those that are failed or upstream_failed; for clear, also those that a stop skipped.")
    boolean failedOnly;

    @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
    boolean dryRun;

    Selection select(List<String> names) {
        return new Selection(names, downstream, upstream, failedOnly);
    }

    Fields asJson(List<Change> changes) {
        return new Fields()
                .with("dry_run", dryRun)
                .with("runs", changes.stream().map(Change::asJson).toList());
    }

    static String inWords(String verb, List<Change> changes) {
        return changes.isEmpty()
                ? "No task matches, so there is nothing to change."
                : changes.stream()
                        .map(change -> verb + " in " + change.run().runId() + ": " + Words.some(change.tasks()))
                        .collect(Collectors.joining("\n"));
    }
}
