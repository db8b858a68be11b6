package io.idlewind.cli.command;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.message.RunKey;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Commands that messages suggest, ready to paste. */
final class Hints {
    private static final Pattern PLAIN = Pattern.compile("[\\w.:+=@/-]+");

    private Hints() {}

    static String command(Installation installation, String verb, RunKey run, String... more) {
        return Stream.concat(Stream.of("idlewind", verb, run.dagId(), run.runId()), Arrays.stream(more))
                .map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "", installation.options()));
    }

    /** Says so if work that was just asked for will not start by itself. */
    static void warnIfUnserved(Installation installation, Terminal terminal) {
        if (!installation.isServed()) {
            terminal.note("No scheduler is running; `idlewind serve` will take this up when it starts.");
        }
    }
}
