package io.idlewind.cli.command;

import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import java.io.IOException;
import picocli.CommandLine.Option;

/** A command. It throws {@link BadInput} to refuse, and returns its exit status otherwise. */
public abstract class Action {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;

    /** The store, the disk or AWS failed, or Idlewind itself did. */
    public static final int TROUBLE = 3;

    public static final int INTERRUPTED = 130;

    @Option(names = "--json", description = "Print the result as JSON, and nothing else, on standard output.")
    protected boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    protected abstract int run(Session session) throws IOException, InterruptedException;

    /** Prints a result that is a line for people. */
    protected final int answer(Terminal terminal, Object asJson, Object... inWords) {
        if (json) {
            terminal.json(asJson);
        } else {
            terminal.print(inWords);
        }
        return OK;
    }

    /** Prints a result that is a table for people. */
    protected final int list(Terminal terminal, Object asJson, Columns table) {
        if (json) {
            terminal.json(asJson);
        } else {
            table.printOn(terminal);
        }
        return OK;
    }
}
