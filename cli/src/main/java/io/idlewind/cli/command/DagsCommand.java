package io.idlewind.cli.command;

import io.idlewind.cli.control.DagReports;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.cli.terminal.Text;
import io.idlewind.engine.Engine;
import io.idlewind.engine.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "List the DAGs, with their schedules and latest runs.",
        footer = {"%nExamples:", "  idlewind dags", "  idlewind dags --tag finance --stack prod"})
final class DagsCommand extends InstallationAction {
    @Option(names = "--tag", paramLabel = "TAG", description = "Only those with this tag.")
    @Nullable
    String tag;

    @Override
    protected int run(Terminal terminal, Installation installation) {
        Engine engine = installation.engine();
        List<Fields> dags = new ArrayList<>();
        Columns table = new Columns("DAG", "STATE", "SCHEDULE", "NEXT RUN", "LATEST RUN");
        engine.catalog().all().forEach((id, record) -> {
            if (tag == null
                    || engine.graphs()
                            .get(record.definition())
                            .dag()
                            .display()
                            .tags()
                            .contains(tag)) {
                Optional<Run> latest = engine.inspector().latest(id);
                Fields dag = DagReports.summary(engine, record)
                        .with("latest_run", latest.map(RunReports::summary).orElse(null));
                dags.add(dag);
                table.add(
                        id,
                        dag.get("state"),
                        dag.get("schedule_in_words"),
                        dag.get("next_run"),
                        latest.map(run -> Text.of(run.state(), " ", run.key().runId()))
                                .orElse(null));
            }
        });
        return list(terminal, dags, table);
    }
}
