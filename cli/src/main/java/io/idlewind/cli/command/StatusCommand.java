package io.idlewind.cli.command;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.RunState;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.run.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Show a run and its tasks. The exit status is 1 if it failed.",
        footer = {"%nExamples:", "  idlewind status etl latest", "  idlewind status etl month-end --json"})
final class StatusCommand extends InstallationAction {
    @Mixin
    RunArguments which = new RunArguments();

    @Override
    protected int run(Terminal terminal, Installation installation) {
        Inspector inspector = installation.engine().inspector();
        RunReports reports = new RunReports(installation.engine());
        Run run = which.find(installation.engine());
        if (json) {
            terminal.json(reports.withConsequences(run));
        } else {
            Columns table = new Columns("TASK", "STATE", "TRY", "TOOK", "");
            inspector
                    .inDetail(run, inspector.tasks(run))
                    .forEach(task -> table.add(
                            Words.name(task),
                            task.state(),
                            task.tryNumber(),
                            Words.duration(task.attempt(), installation.now()),
                            Words.remark(task)));
            table.printOn(terminal);
            terminal.print();
            terminal.print("logical date: ", run.key().logicalDate());
            if (run.record().header().hasConf()) {
                terminal.print("conf: ", Json.write(requireNonNull(Sensitive.maskKeys(inspector.conf(run)))));
            }
            reports.consequences(run.key())
                    .forEach(next -> terminal.print("led to: ", next.dagId(), " ", next.runId()));
            new Outcomes(installation, terminal::print).show(run);
        }
        return run.state() == RunState.FAILED ? FAILED : OK;
    }
}
