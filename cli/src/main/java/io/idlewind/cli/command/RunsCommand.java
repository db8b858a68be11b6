package io.idlewind.cli.command;

import io.idlewind.api.RunState;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "List a DAG's runs, newest first.",
        footer = {"%nExamples:", "  idlewind runs etl", "  idlewind runs etl --state failed --from 2024-03-01"})
final class RunsCommand extends InstallationAction {
    @Mixin
    DagArgument which = new DagArgument();

    @Option(
            names = "--state",
            paramLabel = "STATE",
            description = "Only those that are queued, running, success or failed.")
    @Nullable
    RunState state;

    @Mixin
    DateRange range = new DateRange();

    @Option(names = "--limit", paramLabel = "N", description = "At most this many (default 25).")
    int limit = 25;

    @Override
    protected int run(Terminal terminal, Installation installation) {
        if (limit < 1 || limit == Integer.MAX_VALUE) {
            throw new BadInput("--limit is 1 to " + (Integer.MAX_VALUE - 1));
        }
        List<Run> runs = range.of(installation.engine(), which.dagId, state).find(installation.engine(), limit + 1);
        if (runs.size() > limit) {
            runs = runs.subList(0, limit);
            terminal.note("These are the newest ", limit, "; --limit shows more.");
        }
        Columns table = new Columns("RUN", "STATE", "LOGICAL DATE", "TOOK", "");
        for (Run run : runs) {
            RunRecord.Life life = run.record().life();
            int failed = run.board().census().of(Phase.FAILED);
            table.add(
                    run.key().runId(),
                    run.state(),
                    run.key().logicalDate(),
                    Words.duration(life.startedAt(), life.endedAt(), installation.now()),
                    failed == 0 ? "" : Words.count(failed, "task") + " failed");
        }
        return list(terminal, runs.stream().map(RunReports::summary).toList(), table);
    }
}
