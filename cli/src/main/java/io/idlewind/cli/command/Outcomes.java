package io.idlewind.cli.command;

import static io.idlewind.cli.terminal.Text.Style.BOLD;
import static io.idlewind.cli.terminal.Text.Style.DIM;
import static io.idlewind.cli.terminal.Text.Style.RED;
import static java.util.Objects.requireNonNull;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.api.Times;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Text;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.tries.Try;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Says how a run stands, and ends with the cause and the tail of the log of what failed in it. */
final class Outcomes {
    private static final int FAILURES_SHOWN = 3;
    private static final int TAIL_LINES = 15;
    private static final int TAIL_CHARS = 4000;

    private final Installation installation;
    private final Inspector inspector;
    private final Consumer<Text> lines;

    Outcomes(Installation installation, Consumer<Text> lines) {
        this.installation = installation;
        this.lines = lines;
        inspector = installation.engine().inspector();
    }

    void show(Run run) {
        RunRecord.Life life = run.record().life();
        Map<TaskState, Integer> counts = new EnumMap<>(TaskState.class);
        inspector
                .tasks(run)
                .filter(task -> task.state() != TaskState.QUEUED)
                .forEach(task -> counts.merge(task.state(), 1, Integer::sum));
        // Only its try tells whether a queued task is running.
        inspector
                .inDetail(run, inspector.tasks(run).filter(task -> task.state() == TaskState.QUEUED))
                .forEach(task -> counts.merge(task.state(), 1, Integer::sum));
        int failed = counts.getOrDefault(TaskState.FAILED, 0);
        String taken = Words.duration(life.startedAt(), life.endedAt(), installation.now());
        lines.accept(Text.of(
                BOLD.of(run.key().dagId()),
                " ",
                run.key().runId(),
                ": ",
                run.state(),
                taken.isEmpty() ? "" : " after " + taken,
                life.stop() == null ? "" : ", as " + life.stop().reason(),
                run.state() == RunState.SUCCESS && failed > 0 ? RED.of(", although not every task succeeded") : "",
                DIM.of(counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", ", " (", ")")))));
        for (Notice notice : new RunReports(installation.engine()).failedCallbacks(run.key())) {
            Instant again = notice.delivery().checkAt();
            lines.accept(Text.of(
                    RED.of("warning: "),
                    RunReports.nameOf(notice),
                    " failed: ",
                    requireNonNull(notice.delivery().error()),
                    again == null
                            ? ""
                            : "; a scheduler tries it again from "
                                    + Times.format(again.truncatedTo(ChronoUnit.SECONDS))));
        }
        inspector.failures(run, FAILURES_SHOWN).forEach(task -> showFailure(run, task));
        if (failed > FAILURES_SHOWN) {
            lines.accept(Text.of(
                    "\n", failed - FAILURES_SHOWN, " more failed: ", Hints.command(installation, "status", run.key())));
        }
        if (failed > 0) {
            String again = Hints.command(installation, "clear", run.key(), "--failed", "--wait");
            lines.accept(DIM.of("\nrun again unchanged: ", again));
            if (installation.engine().catalog().get(run.key().dagId()).deployed()) {
                lines.accept(DIM.of("with a deployed fix: ", again, " --newest"));
            }
        }
    }

    private void showFailure(Run run, TaskView task) {
        Try attempt = task.attempt();
        String reason = attempt == null ? null : attempt.reason();
        lines.accept(Text.of(
                "\n",
                RED.of(Words.name(task), " failed"),
                task.tryNumber() > 1 ? " on try " + task.tryNumber() : "",
                reason == null ? "" : ": " + reason));
        if (attempt != null && attempt.output().log() != null) {
            long start = Math.max(0, attempt.output().log().length() - TAIL_CHARS);
            List<String> log = inspector.log(attempt, start).lines().toList();
            log.subList(Math.max(0, log.size() - TAIL_LINES), log.size())
                    .forEach(line -> lines.accept(Text.of(DIM.of("  | "), line)));
            lines.accept(DIM.of(
                    "  whole log: ",
                    Hints.command(installation, "logs", run.key(), task.ref().toString())));
        }
    }
}
