package io.idlewind.cli.command;

import io.idlewind.api.RunState;
import io.idlewind.cli.console.ConsoleServer;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.LocalInstallation;
import io.idlewind.cli.control.Reloader;
import io.idlewind.cli.control.RunJournal;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.cli.terminal.Text;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.load.Problem;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run the scheduler and the console on the embedded store, and keep it in step with a folder.",
        footer = {
            "%nIt prints a line as each run starts and ends. A file that stops loading keeps its last good version.",
            "With --json, each of those lines and each load is one line of JSON.",
            "%nExamples:",
            "  idlewind serve dags/",
            "  idlewind serve            # only what `idlewind deploy` has published"
        })
final class ServeCommand extends Action {
    private static final Duration LOOK = Duration.ofSeconds(1);

    @Parameters(
            arity = "0..1",
            paramLabel = "PATH",
            description = "A DAG file or folder to deploy, and to reload when it changes.")
    @Nullable
    Path path;

    @Option(names = "--port", paramLabel = "N", description = ConsoleCommand.PORT)
    @Nullable
    Integer port;

    @Option(
            names = "--from-now",
            description = "Start new schedules at their next firing, with no run for a past slot.")
    boolean fromNow;

    @Override
    protected int run(Session session) throws IOException, InterruptedException {
        if (path != null && !Files.exists(path)) {
            throw new BadInput(
                    path + ": there is no such file or folder; give the path of a DAG file, or of a folder of them");
        }
        if (fromNow && path == null) {
            throw new BadInput("--from-now applies to the DAGs that are loaded; give their folder");
        }
        Terminal terminal = session.terminal();
        try (LocalInstallation installation = session.openHome()) {
            Deployer.Mode mode = fromNow ? Deployer.Mode.FROM_NOW : Deployer.Mode.WITH_PAST;
            Optional<Reloader> reloader = Optional.ofNullable(path)
                    .map(dags -> new Reloader(installation, dags, session.environment(), mode));
            try (ConsoleServer console = new ConsoleServer(
                    installation, port, () -> reloader.map(Reloader::problems).orElse(List.of()))) {
                // The files come first, so that no slot that fell due while nothing served runs an old definition.
                reloader.flatMap(Reloader::refresh).ifPresent(news -> show(news, terminal));
                RunJournal journal = new RunJournal(installation);
                installation.runtime().watchRuns(journal::watch);
                installation.runtime().serve();
                terminal.note("The console is at ", console.url());
                terminal.note("Serving ", session.home().toAbsolutePath(), ". Ctrl-C stops it.");
                while (true) {
                    Thread.sleep(LOOK);
                    installation.runtime().requireWorking();
                    journal.news().forEach(entry -> show(entry, installation.engine(), terminal));
                    reloader.flatMap(Reloader::refresh).ifPresent(news -> show(news, terminal));
                }
            }
        }
    }

    private void show(RunJournal.Entry entry, Engine engine, Terminal terminal) {
        Run run = entry.run();
        boolean ended = entry.state().isFinal();
        boolean clean = run.state() == RunState.SUCCESS && run.board().census().of(Phase.FAILED) == 0;
        String why = ended && !clean ? engine.why().run(run).sentence() : null;
        if (json) {
            terminal.jsonLine(RunReports.summary(run)
                    .with("event", ended ? "run_end" : "run_start")
                    .with("why", why));
            return;
        }
        String taken = ended ? Words.duration(run.record().life().startedAt(), entry.at(), entry.at()) : "";
        terminal.print(
                Text.Style.DIM.of(entry.at().truncatedTo(ChronoUnit.SECONDS)),
                "  ",
                Text.of(entry.state()).padded(9),
                Text.Style.BOLD.of(run.key().dagId()),
                " ",
                run.key().runId(),
                taken.isEmpty() ? "" : " after " + taken,
                why == null ? "" : ". " + why);
    }

    private void show(Reloader.News news, Terminal terminal) {
        if (json) {
            terminal.jsonLine(new Fields()
                    .with("event", "load")
                    .with("deployed", news.deployed())
                    .with("retired", news.retired())
                    .with(
                            "problems",
                            news.problems().stream().map(Definitions::problem).toList()));
            return;
        }
        news.problems().stream().map(Problem::toString).distinct().forEach(terminal::note);
        if (!news.deployed().isEmpty()) {
            terminal.print("Deployed ", Words.some(news.deployed()));
        }
        if (!news.retired().isEmpty()) {
            terminal.print("Retired ", Words.some(news.retired()));
        }
    }
}
