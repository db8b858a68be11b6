package io.idlewind.cli.command;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.message.RunKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of messages, and the commands that they suggest, ready to paste. */
final class Hints {
    private static final int NAMES_SHOWN = 20;

    private Hints() {}

    static String command(Installation installation, String verb, RunKey run, String... more) {
        return installation
                .engine()
                .ports()
                .host()
                .command(Stream.concat(Stream.of(verb, run.dagId(), run.runId()), Arrays.stream(more))
                        .toArray(String[]::new));
    }

    /** Such as "1 run" or "3 runs". */
    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The first of many names, and how many more there are. */
    static String some(List<?> names) {
        return names.stream().limit(NAMES_SHOWN).map(String::valueOf).collect(Collectors.joining(", "))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }

    /** Says so if work that was just asked for will not start by itself. */
    static void warnIfUnserved(Installation installation, Terminal terminal) {
        if (!installation.isServed()) {
            terminal.note("No scheduler is running; `idlewind serve` will take this up when it starts.");
        }
    }
}
