package io.idlewind.engine.template;

import io.idlewind.api.Code;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Renders a task's templates as Airflow does, strictly and in a sandbox. Jinjava parses and runs them, with our own
 * tags and expression language in place of its Java-like ones. What cannot be matched is an error, never another value.
 */
public final class Templates {
    private final TaskContext task;
    private final Settings settings;

    /**
     * What a DAG adds to its templates' context.
     *
     * @param names the constants of {@code user_defined_macros}, and other names whose values are not data
     * @param dataParams the params that are data, besides those that conf overrides
     * @param files gives the text of a file in the bundle, for {@code include} and {@code import}
     * @param arguments the operator's, which {@code task} has as attributes; any part may be a {@link Code}
     */
    public record Settings(
            Map<String, Object> names,
            Set<String> dataParams,
            Function<String, Optional<String>> files,
            Map<String, Supplier<@Nullable Object>> arguments) {}

    /** In a name's or an argument's value, plain JSON all of which is data. */
    public record Outside(@Nullable Object value) {}

    /**
     * What reading a template shows.
     *
     * @param problems faults of syntax, and unknown filters, tests and tags, as "where: what is wrong; what to do"
     * @param pulledTaskIds the ids of this DAG's tasks that are written out in calls of {@code xcom_pull}
     */
    public record Findings(List<String> problems, List<String> pulledTaskIds) {}

    public Templates(TaskContext task, Settings settings) {
        this.task = task;
        this.settings = settings;
    }

    /** Reads a template without rendering it. */
    public static Findings check(String text) {
        if (!isTemplate(text)) {
            return new Findings(List.of(), List.of());
        }
        Program program = Program.parse(normalize(text));
        return new Findings(program.problems(), program.pulledTaskIds());
    }

    /**
     * The text, with what came from conf, XCom or an event marked as data.
     *
     * @throws TaskFailure if it cannot be rendered
     */
    public Code render(String text) {
        String source = normalize(text);
        return withinLimits(
                () -> (isTemplate(source) ? Rendering.of(source, task, settings, false) : new Output().print(source))
                        .toCode());
    }

    /**
     * Renders as under {@code render_template_as_native_obj}, to a plain JSON value. Dates and durations are tagged as
     * they are in a definition. The result does not say which of its parts are data.
     *
     * @throws TaskFailure if it cannot be rendered
     */
    public @Nullable Object renderNative(String text) {
        String source = normalize(text);
        return withinLimits(() -> {
                    Object plain = source.isEmpty() ? None.NONE : source;
                    Object value = isTemplate(source)
                            ? Rendering.of(source, task, settings, true).toNative()
                            : plain;
                    return Optional.ofNullable(
                            Undefined.NO_ELSE.equals(value) ? "" : JsonValues.toJson(Literals.typed(value)));
                })
                .orElse(null);
    }

    /** Jinja reads every line end as a line feed, and drops one from the end. */
    static String normalize(String text) {
        String unix = text.replace("\r\n", "\n").replace('\r', '\n');
        return unix.endsWith("\n") ? unix.substring(0, unix.length() - 1) : unix;
    }

    /** Whether the text has any of Jinja's delimiters. */
    public static boolean isTemplate(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#");
    }

    private static <T> T withinLimits(Supplier<T> rendering) {
        try (var _ = Budget.open()) {
            return rendering.get();
        } catch (Fault fault) {
            throw new TaskFailure(fault.reason(), fault);
        } catch (StackOverflowError e) {
            throw new TaskFailure("a value is nested too deeply, or contains itself", e);
        }
    }
}
