package io.idlewind.cli.command;

import io.idlewind.api.RunState;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "End a run as failed: running tasks are stopped and the rest skipped.",
        footer = {
            "%nTeardown tasks still run, unless it is cancelled a second time.",
            "%nExample:",
            "  idlewind cancel etl latest"
        })
final class CancelCommand extends InstallationAction {
    @Mixin
    RunArguments which = new RunArguments();

    @Override
    protected int run(Terminal terminal, Installation installation) {
        Engine engine = installation.engine();
        RunKey key = which.find(engine).key();
        boolean cancelled = engine.supervisor().cancel(key, RunState.FAILED);
        Run run = engine.inspector().run(key);
        if (!run.state().isFinal()) {
            Hints.warnIfUnserved(installation, terminal);
        }
        return answer(
                terminal,
                RunReports.summary(run).with("cancelled", cancelled),
                cancelled
                        ? "Cancelled " + key.runId() + (run.state().isFinal() ? "" : "; its teardowns are still to end")
                        : key.runId() + " had already ended: " + run.state());
    }
}
