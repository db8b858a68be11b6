package io.idlewind.cli.command;

import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.inspect.Explanation;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Say what a DAG, run or task is waiting for, or why it ended as it did, and what to do about it.",
        footer = {"%nExamples:", "  idlewind why etl", "  idlewind why etl latest", "  idlewind why etl latest load"})
final class WhyCommand extends InstallationAction {
    @Mixin
    RunArguments.IfGiven which = new RunArguments.IfGiven();

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "TASK",
            description = "A task, a group, or an instance such as copy[3].")
    @Nullable
    String task;

    @Override
    protected int run(Terminal terminal, Installation installation) {
        Engine engine = installation.engine();
        Run run = which.find(engine).orElse(null);
        Explanation why = explain(engine, run);
        String command = why.command() == null ? null : "idlewind " + why.command() + installation.options();
        if (json) {
            terminal.json(new Fields().with("why", why.sentence()).with("command", command));
            return OK;
        }
        terminal.print(why.sentence());
        if (command != null) {
            terminal.print("  ", command);
        }
        if (run == null || !run.state().isFinal()) {
            Hints.warnIfUnserved(installation, terminal);
        }
        return OK;
    }

    private Explanation explain(Engine engine, @Nullable Run run) {
        if (run == null) {
            return engine.why().dag(which.dagId);
        }
        return task == null ? engine.why().run(run) : engine.why().task(run, TaskRef.parse(task));
    }
}
