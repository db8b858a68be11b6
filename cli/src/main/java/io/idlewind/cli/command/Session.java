package io.idlewind.cli.command;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.LocalInstallation;
import io.idlewind.cli.control.StackInstallation;
import io.idlewind.cli.embedded.EmbeddedRuntime;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a command runs in. */
public class Session {
    private final Terminal terminal;
    private final Map<String, String> environment;

    public Session(Terminal terminal, Map<String, String> environment) {
        this.terminal = terminal;
        this.environment = environment;
    }

    public Terminal terminal() {
        return terminal;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    public Path home() {
        String home = environment.getOrDefault("IDLEWIND_HOME", "");
        return Path.of(home.isEmpty() ? ".idlewind" : home);
    }

    /** Opens the named stack, or else the embedded store. */
    public Installation open(@Nullable String stack) {
        return stack == null ? openHome() : StackInstallation.open(stack, this::warn);
    }

    public LocalInstallation openHome() {
        String workers = environment.getOrDefault("IDLEWIND_WORKERS", String.valueOf(EmbeddedRuntime.DEFAULT_WORKERS));
        if (!workers.matches("[1-9]\\d{0,3}")) {
            throw new BadInput("IDLEWIND_WORKERS is '" + workers + "'; set it to a number from 1 to 9999");
        }
        return new LocalInstallation(new EmbeddedRuntime(home(), environment, Integer.parseInt(workers), this::warn));
    }

    private void warn(String warning) {
        terminal.note("warning: ", warning);
    }
}
