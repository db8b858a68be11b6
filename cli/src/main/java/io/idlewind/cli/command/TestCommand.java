package io.idlewind.cli.command;

import io.idlewind.cli.control.Fields;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.memory.Rehearsal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        description = "Run one task, once, and store nothing.",
        footer = {
            "%nThe task's own work is real. It has no retries or callbacks, and no other task runs.",
            "%nExamples:",
            "  idlewind test dags/etl.yaml load --xcom extract='[1, 2]'",
            "  idlewind test dags/Etl.java total --from-run nightly"
        })
final class TestCommand extends RehearsalAction {
    @Override
    int run(Rehearsal rehearsal, Trigger trigger, Session session) throws InterruptedException {
        Terminal terminal = session.terminal();
        List<TaskView> tasks = rehearsal.perform(trigger, log -> log.lines().forEach(terminal::note));
        Fields report = new Fields();
        for (TaskView task : tasks) {
            Map<String, @Nullable Object> xcom = rehearsal.inspector().xcom(task.attempt());
            report.with(
                    task.ref().toString(),
                    new Fields().with("state", task.state().toString()).with("xcom", Sensitive.maskKeys(xcom)));
            if (!json) {
                terminal.print(task.ref(), ": ", task.state());
                if (!xcom.isEmpty()) {
                    terminal.json(Sensitive.maskKeys(xcom));
                }
            }
        }
        if (json) {
            terminal.json(new Fields().with("dag_id", trigger.dagId()).with("tasks", report));
        }
        return tasks.stream().anyMatch(task -> task.state().isFailure()) ? FAILED : OK;
    }
}
