package io.idlewind.engine.work;

import io.idlewind.api.TaskContext;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.common.Values;
import io.idlewind.engine.operator.OperatorType;
import io.idlewind.engine.operator.Parameter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A task's templated arguments as its operator would get them, in full, with secrets masked. */
public final class RenderedFields {
    private RenderedFields() {}

    /** Takes the context that the engine gave a stand-in. */
    public static Map<String, @Nullable Object> of(TaskContext task) {
        Context context = (Context) task;
        Arguments arguments = new Arguments(context);
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Parameter parameter :
                OperatorType.of(arguments.forTask().getClass()).parameters()) {
            Object value = arguments
                    .filledIn()
                    .getOrDefault(
                            parameter.name(),
                            context.node().task().call().arguments().get(parameter.name()));
            if (parameter.templated() && value != null) {
                fields.put(parameter.name(), Values.mapText(value, context.redactor()::mask));
            }
        }
        Map<String, @Nullable Object> masked = new LinkedHashMap<>();
        fields.forEach((name, value) -> masked.put(name, Sensitive.maskKeys(value)));
        return masked;
    }
}
