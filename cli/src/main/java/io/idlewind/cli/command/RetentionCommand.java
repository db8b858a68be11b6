package io.idlewind.cli.command;

import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.retention.Retention;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Show or set how long runs are kept after they end, with their logs and XCom.",
        footer = {
            "%nBy default they are kept for ever. A DAG's latest run is always kept, as is any that a later run or the schedule still needs.",
            "%nExamples:",
            "  idlewind retention --days 90",
            "  idlewind retention --forever"
        })
final class RetentionCommand extends InstallationAction {
    @Option(names = "--days", paramLabel = "N", description = "Remove runs, for good, this many days after they end.")
    @Nullable
    Integer days;

    @Option(names = "--forever", description = "Remove none.")
    boolean forever;

    @Override
    protected int run(Terminal terminal, Installation installation) {
        Retention retention = installation.engine().retention();
        if (days != null && forever) {
            throw new BadInput("--days and --forever say different things; give one");
        }
        if (days != null || forever) {
            retention.set(days == null ? null : Duration.ofDays(days));
        }
        Long kept = retention.get().map(Duration::toDays).orElse(null);
        return answer(
                terminal,
                new Fields().with("days", kept),
                kept == null
                        ? "Runs are kept for ever"
                        : "Runs are kept for " + Words.count(kept, "day") + " after they end");
    }
}
