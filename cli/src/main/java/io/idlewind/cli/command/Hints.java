package io.idlewind.cli.command;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.message.RunKey;
import java.util.Arrays;
import java.util.stream.Stream;

/** What messages suggest doing next, with commands that are ready to paste. */
final class Hints {
    private Hints() {}

    static String command(Installation installation, String verb, RunKey run, String... more) {
        return installation
                .engine()
                .ports()
                .host()
                .command(Stream.concat(Stream.of(verb, run.dagId(), run.runId()), Arrays.stream(more))
                        .toArray(String[]::new));
    }

    /** Says so if work that was just asked for will not start by itself. */
    static void warnIfUnserved(Installation installation, Terminal terminal) {
        if (!installation.isServed()) {
            terminal.note("No scheduler is running; `idlewind serve` will take this up when it starts.");
        }
    }
}
