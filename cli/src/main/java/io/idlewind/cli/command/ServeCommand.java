package io.idlewind.cli.command;

import io.idlewind.cli.console.ConsoleServer;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.LocalInstallation;
import io.idlewind.cli.control.Reloader;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.load.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run the scheduler and the console on the embedded store, and keep it in step with a folder.",
        footer = {
            "%nA file that stops loading keeps its last good version. With --json, each load is one line of JSON.",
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
                installation.runtime().serve();
                terminal.note("The console is at ", console.url());
                terminal.note("Serving ", session.home().toAbsolutePath(), ". Ctrl-C stops it.");
                while (true) {
                    Thread.sleep(LOOK.toMillis());
                    installation.runtime().requireWorking();
                    reloader.flatMap(Reloader::refresh).ifPresent(news -> show(news, terminal));
                }
            }
        }
    }

    private void show(Reloader.News news, Terminal terminal) {
        if (json) {
            terminal.json(
                    new Fields()
                            .with("deployed", news.deployed())
                            .with("retired", news.retired())
                            .with(
                                    "problems",
                                    news.problems().stream()
                                            .map(Definitions::problem)
                                            .toList()),
                    false);
            return;
        }
        news.problems().stream().map(Problem::toString).distinct().forEach(terminal::note);
        if (!news.deployed().isEmpty()) {
            terminal.print("Deployed ", Hints.some(news.deployed()));
        }
        if (!news.retired().isEmpty()) {
            terminal.print("Retired ", Hints.some(news.retired()));
        }
    }
}
