package io.idlewind.cli.command;

import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.memory.Rehearsal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        description = "Print a task's templated fields as it would get them, with secrets masked.",
        footer = {"%nExample:", "  idlewind render dags/etl.yaml load --logical-date 2024-03-15 --xcom extract=42"})
final class RenderCommand extends RehearsalAction {
    @Override
    int run(Rehearsal rehearsal, Trigger trigger, Session session) throws InterruptedException {
        Terminal terminal = session.terminal();
        Map<String, Map<String, @Nullable Object>> rendered = rehearsal.renderOnly();
        for (TaskView task : rehearsal.perform(trigger, _ -> {})) {
            if (task.attempt() != null && !rendered.containsKey(task.ref().toString())) {
                throw new BadInput(task.ref() + ": " + task.attempt().reason());
            }
        }
        if (json) {
            terminal.json(rendered);
        } else if (rendered.values().stream().allMatch(Map::isEmpty)) {
            terminal.note("Task ", task, " has no templated fields.");
        } else {
            rendered.forEach((instance, fields) -> fields.forEach((name, value) -> {
                terminal.print("# ", instance, ": ", name);
                if (value instanceof String text) {
                    terminal.print(text);
                } else {
                    terminal.json(value);
                }
            }));
        }
        return OK;
    }
}
