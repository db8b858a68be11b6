package io.idlewind.operators.core;

import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.ShortCircuit;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import java.util.Locale;

@Doc("A short circuit that needs only a template: it skips the tasks below it unless a condition holds.")
@Aliases("ShortCircuitTemplateOperator")
public record ConditionOperator(
        @Doc(
                "Renders to `True` to go on, or to `False`, `None` or empty text to stop. `yes`, `no` and numbers work too.")
        @Templated
        Object condition,

        @Doc(
                "Whether to skip every task below. If false, only the direct children are skipped, and trigger rules decide the rest.")
        @Default("true")
        boolean ignoreDownstreamTriggerRules)
        implements ShortCircuit<Boolean> {
    @Override
    public Outcome<Boolean> run(TaskContext task) {
        return holds() ? Outcome.success(true) : Outcome.stopHere();
    }

    private boolean holds() {
        String text = condition.toString().strip().toLowerCase(Locale.ROOT);
        if (text.matches("-?\\d+(\\.\\d+)?")) {
            return Double.parseDouble(text) != 0;
        }
        return switch (text) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off", "none", "", "[]", "{}" -> false;
            default ->
                throw new TaskFailure("condition rendered to '" + condition
                        + "', which is neither true nor false; write a comparison, such as {{ params.rows > 0 }}");
        };
    }
}
