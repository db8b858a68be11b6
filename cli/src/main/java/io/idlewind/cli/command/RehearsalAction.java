package io.idlewind.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.XCom;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.embedded.FileSecrets;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.memory.Rehearsal;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command on one task of a DAG file, which stores nothing. */
abstract class RehearsalAction extends Action {
    private static final Pattern XCOM = Pattern.compile("([^=:]+)(?::([^=]+))?=(.*)", Pattern.DOTALL);

    @Mixin
    DagFileArguments source = new DagFileArguments();

    @Parameters(index = "1", paramLabel = "TASK", description = "The task, or one instance such as 'load[2]'.")
    String task;

    @Mixin
    TriggerOptions manual = new TriggerOptions();

    @Option(
            names = {"-x", "--xcom"},
            paramLabel = "TASK[:KEY]=VALUE",
            description = "Another task's XCom: JSON, plain text, or @FILE. May be repeated.")
    List<String> xcoms = new ArrayList<>();

    @Option(
            names = "--from-run",
            paramLabel = "ID",
            description = "Take the XComs, logical date and conf of this earlier run, or of `latest`.")
    @Nullable
    String fromRun;

    @Option(names = "--stack", paramLabel = "NAME", description = "The deployed stack that holds that run.")
    @Nullable
    String stack;

    abstract int run(Rehearsal rehearsal, Trigger trigger, Session session) throws InterruptedException;

    @Override
    protected final int run(Session session) throws InterruptedException {
        if (stack != null && fromRun == null) {
            throw new BadInput("the task runs here, and --stack only says where --from-run is; give both or neither");
        }
        Loaded loaded = Definitions.load(source.path, session.environment(), session.now());
        DagDefinition dag = Definitions.choose(loaded, source.dagId);
        loaded.report().forEach(session.terminal()::note);
        Trigger trigger = manual.toTrigger(dag, session.terminal(), session.now());
        try (Rehearsal rehearsal = new Rehearsal(
                loaded.deployment(),
                dag,
                TaskRef.parse(task),
                session.now(),
                session.environment(),
                new FileSecrets(session.home().resolve("secrets")))) {
            xcoms.forEach(xcom -> give(rehearsal, xcom, session));
            if (fromRun == null) {
                return run(rehearsal, trigger, session);
            }
            try (Installation installation = session.open(stack)) {
                Engine engine = installation.engine();
                Run earlier = engine.inspector().named(dag.id(), fromRun);
                rehearsal.giveAllOf(engine, earlier);
                return run(
                        rehearsal,
                        new Trigger(
                                dag.id(),
                                trigger.runId(),
                                manual.logicalDate == null ? earlier.key().logicalDate() : trigger.logicalDate(),
                                manual.conf == null ? engine.inspector().conf(earlier) : trigger.conf()),
                        session);
            }
        }
    }

    private static void give(Rehearsal rehearsal, String option, Session session) {
        Matcher parts = XCOM.matcher(option);
        if (!parts.matches()) {
            throw new BadInput("--xcom takes TASK=VALUE or TASK:KEY=VALUE, as in --xcom extract='[1, 2]'");
        }
        String text = parts.group(3).startsWith("@")
                ? Inputs.read(parts.group(3).substring(1), session.terminal())
                : parts.group(3);
        rehearsal.give(
                parts.group(1), requireNonNullElse(parts.group(2), XCom.RETURN_VALUE), valueOf(text, parts.group(1)));
    }

    private static @Nullable Object valueOf(String text, String task) {
        try {
            return Json.VALUES.readValue(text, Object.class);
        } catch (IOException e) {
            if (text.strip().matches("(?s)[\\[{\"].*")) {
                throw new BadInput(
                        "the --xcom of '" + task + "' is not valid JSON; correct it, or quote it as a JSON string", e);
            }
            return text;
        }
    }
}
