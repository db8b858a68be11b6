package io.idlewind.cli.command;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.embedded.StoreFailure;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the command that was asked for, runs it, and turns what it throws into a message and an exit status. */
public final class Commands {
    /** In the order of the help. Each class is named after its command. */
    private static final List<Class<?>> ALL = List.of(
            RunCommand.class,
            ValidateCommand.class,
            NextCommand.class,
            TestCommand.class,
            RenderCommand.class,
            InitCommand.class,
            GraphCommand.class,
            DeployCommand.class,
            ServeCommand.class,
            ConsoleCommand.class,
            TriggerCommand.class,
            StatusCommand.class,
            LogsCommand.class,
            WhyCommand.class,
            DagsCommand.class,
            RunsCommand.class,
            PauseCommand.class,
            UnpauseCommand.class,
            BackfillCommand.class,
            ClearCommand.class,
            MarkCommand.class,
            CancelCommand.class,
            PoolsCommand.class,
            RetentionCommand.class,
            DoctorCommand.class,
            VariablesCommand.class,
            ConnectionsCommand.class,
            SchemaCommand.class,
            OperatorsCommand.class,
            CompletionCommand.class);

    private Commands() {}

    /** Returns the exit status. */
    public static int execute(Session session, String... arguments) {
        Terminal terminal = session.terminal();
        try {
            return dispatch(session, arguments);
        } catch (ParameterException e) {
            List<String> similar =
                    e instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
            String advice = similar.isEmpty()
                    ? "see `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`"
                    : "did you mean " + String.join(" or ", similar) + "?";
            return refuse(terminal, arguments, e.getMessage() + "; " + advice, Action.BAD_INPUT);
        } catch (BadInput e) {
            return refuse(terminal, arguments, String.valueOf(e.getMessage()), Action.BAD_INPUT);
        } catch (InterruptedException _) {
            return Action.INTERRUPTED;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            boolean debugging = session.environment().containsKey("IDLEWIND_DEBUG");
            return refuse(
                    terminal, arguments, debugging ? Throwables.getStackTraceAsString(e) : explain(e), Action.TROUBLE);
        } finally {
            terminal.clearStatus();
        }
    }

    /** The parser for all the commands. */
    static CommandLine parser() {
        return parser(ALL);
    }

    private static int dispatch(Session session, String... arguments) throws IOException, InterruptedException {
        if (arguments.length == 0 || arguments[0].equals("help")) {
            return dispatch(
                    session,
                    Stream.concat(Arrays.stream(arguments).skip(1), Stream.of("--help"))
                            .toArray(String[]::new));
        }
        // Reading a command's annotations takes milliseconds, so only the one that is named is read.
        List<Class<?>> named =
                ALL.stream().filter(type -> nameOf(type).equals(arguments[0])).toList();
        ParseResult parsed = parser(named.isEmpty() ? ALL : named).parseArgs(arguments);
        while (parsed.hasSubcommand() && !parsed.isUsageHelpRequested()) {
            parsed = parsed.subcommand();
        }
        CommandLine command = parsed.commandSpec().commandLine();
        if (parsed.isVersionHelpRequested()) {
            session.terminal()
                    .print(
                            "idlewind ",
                            requireNonNullElse(Commands.class.getPackage().getImplementationVersion(), "(unpackaged)"));
        } else if (!parsed.isUsageHelpRequested() && command.getCommand() instanceof Action action) {
            return action.run(session);
        } else {
            session.terminal().append(command.getUsageMessage(Ansi.OFF));
        }
        return Action.OK;
    }

    private static CommandLine parser(List<Class<?>> commands) {
        // These would be looked up by reflection for every parser, and no option has such a type.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        CommandSpec root = CommandSpec.create().name("idlewind");
        root.addOption(flag("Show this help.", "-h", "--help").usageHelp(true).build());
        root.addOption(flag("Show the version.", "--version").versionHelp(true).build());
        root.usageMessage()
                .description("Airflow's way of running data pipelines, with no server to run or pay for.")
                .footer(
                        "%nCommands act on the store in $IDLEWIND_HOME (default .idlewind), or with --stack on a deployed stack.",
                        "Exit status: 0 success, 1 a run failed, 2 bad input, 3 the store or AWS failed.",
                        "%nTry: idlewind run examples/quickstart.yaml");
        CommandLine parser = new CommandLine(root);
        commands.forEach(type -> parser.addSubcommand(nameOf(type), type));
        return parser.setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(110);
    }

    private static CommandLine.Model.OptionSpec.Builder flag(String description, String... names) {
        return CommandLine.Model.OptionSpec.builder(names).description(description);
    }

    private static String nameOf(Class<?> type) {
        return type.getSimpleName().replace("Command", "").toLowerCase(Locale.ROOT);
    }

    private static String explain(Throwable trouble) {
        if (trouble instanceof OutOfMemoryError) {
            return "out of memory; allow more, as in JAVA_OPTS=-Xmx4g";
        }
        return trouble instanceof StoreFailure
                ? String.valueOf(trouble.getMessage())
                : requireNonNullElse(trouble.getMessage(), trouble.toString())
                        + "; set IDLEWIND_DEBUG=1 to see where this arose";
    }

    private static int refuse(Terminal terminal, String[] arguments, String message, int status) {
        terminal.note(message);
        if (Arrays.asList(arguments).contains("--json")) {
            terminal.json(new Fields().with("errors", message.lines().toList()));
        }
        return status;
    }
}
