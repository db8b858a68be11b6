package io.idlewind.engine.template;

import io.idlewind.api.Code;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Renders a task's templates as Airflow does. */
public final class Templates {
    /** What a DAG adds to its templates' context. */
    public record Settings(
            Map<String, Object> names, Set<String> dataParams, Function<String, Optional<String>> files) {}

    public Templates(TaskContext task, Settings settings) {}

    public static List<String> problems(String text) {
        return List.of();
    }

    public static List<String> pulledTaskIds(String text) {
        return List.of();
    }

    public Code render(String text) {
        if (text.contains("{{") || text.contains("{%") || text.contains("{#")) {
            throw new TaskFailure("Jinja expressions cannot be rendered yet");
        }
        return Code.of(text.endsWith("\n") ? text.substring(0, text.length() - 1) : text);
    }

    public @Nullable Object renderNative(String text) {
        return render(text).text();
    }
}
