package io.idlewind.cli.command;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that acts on the embedded store, or with {@code --stack} on a deployed stack. */
public abstract class InstallationAction extends Action {
    @Option(names = "--stack", paramLabel = "NAME", description = "Act on this deployed stack, not the embedded store.")
    @Nullable
    String stack;

    @Override
    protected final int run(Session session) throws IOException, InterruptedException {
        if (stack == null && !Files.exists(session.home())) {
            // These commands mostly follow a `serve`, which may have been started in another folder.
            session.terminal()
                    .note(
                            "Starting an empty store in ",
                            session.home().toAbsolutePath(),
                            ". To use another, change to its folder or set IDLEWIND_HOME.");
        }
        try (Installation installation = session.open(stack)) {
            return run(session.terminal(), installation);
        }
    }

    protected abstract int run(Terminal terminal, Installation installation) throws IOException, InterruptedException;
}
