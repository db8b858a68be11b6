package io.idlewind.cli.command;

import io.idlewind.cli.console.ConsoleServer;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Open the web console on a deployed stack, with your own AWS credentials.",
        footer = {
            "%nIt listens on loopback alone, so the stack needs no public endpoint. `idlewind serve` has a console too.",
            "%nExample:",
            "  idlewind console --stack prod"
        })
final class ConsoleCommand extends InstallationAction {
    static final String PORT = "The console's port on loopback (default 8080 if it is free, or else any).";

    @Option(names = "--port", paramLabel = "N", description = PORT)
    @Nullable
    Integer port;

    @Override
    protected int run(Terminal terminal, Installation installation) throws IOException, InterruptedException {
        try (ConsoleServer console = new ConsoleServer(installation, port, List::of)) {
            Hints.warnIfUnserved(installation, terminal);
            answer(terminal, new Fields().with("url", console.url()), "The console is at ", console.url());
            while (true) {
                installation.pause();
            }
        }
    }
}
