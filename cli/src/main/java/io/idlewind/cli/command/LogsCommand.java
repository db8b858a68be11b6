package io.idlewind.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.TaskState;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.Try;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print a task's log.",
        footer = {
            "%nWith --json and --follow, each new part of the log is one line of JSON.",
            "%nExamples:",
            "  idlewind logs etl latest load --follow",
            "  idlewind logs etl month-end 'copy[3]' --try 1"
        })
final class LogsCommand extends InstallationAction {
    @Mixin
    RunArguments which = new RunArguments();

    @Parameters(index = "2", paramLabel = "TASK", description = "The task, or an instance such as copy[3].")
    String task;

    @Option(names = "--try", paramLabel = "N", description = "This try, not the latest.")
    @Nullable
    Integer number;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on until the task has ended, through its retries.")
    boolean follow;

    @Override
    protected int run(Terminal terminal, Installation installation) throws InterruptedException {
        Inspector inspector = installation.engine().inspector();
        Run run = which.find(installation.engine());
        TaskRef ref = TaskRef.parse(task);
        TaskView view = inspector.task(run, ref);
        if (number != null && (number < 1 || number > view.tryNumber())) {
            throw new BadInput("task '" + ref + "' has no try " + number + "; it has had " + view.tryNumber());
        }
        // A task that was cleared is followed from the try that is still to come.
        boolean toCome = follow && view.attempt() == null && !view.state().isFinal();
        int current = requireNonNullElse(number, view.tryNumber() + (toCome ? 1 : 0));
        long position = 0;
        while (!terminal.isOutputClosed()) {
            // Read before the try, so that a task is never taken to have ended while its log is still growing.
            view = inspector.task(inspector.run(run.key()), ref);
            Try attempt = inspector.attempt(new TryKey(run.key(), ref, current)).orElse(null);
            if (attempt == null && (!follow || view.state().isFinal())) {
                throw new BadInput(
                        "task '" + ref + "' has no log, as it has not started; its state is " + view.state());
            }
            String text = attempt == null ? "" : inspector.log(attempt, position);
            position += text.length();
            Fields piece = new Fields()
                    .with(run.key())
                    .with("task_id", task)
                    .with("try_number", current)
                    .with("log", text);
            if (!json) {
                terminal.append(text);
            } else if (!follow) {
                terminal.json(piece);
            } else if (!text.isEmpty()) {
                terminal.jsonLine(piece);
            }
            boolean ended = attempt != null && attempt.status().hasEnded();
            if (!follow && !ended && view.state() == TaskState.RUNNING) {
                terminal.note(
                        "The task is still running, and its log is stored at each heartbeat; --follow waits for more.");
            }
            if (!follow || (ended && (number != null || (view.state().isFinal() && view.tryNumber() <= current)))) {
                break;
            }
            if (ended && view.tryNumber() > current) {
                current++;
                position = 0;
                terminal.note("Try ", current, ":");
            } else {
                installation.pause();
            }
        }
        return OK;
    }
}
