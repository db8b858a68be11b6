package io.idlewind.engine.work;

import com.google.common.base.Suppliers;
import io.idlewind.api.Code;
import io.idlewind.api.Operator;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.Values;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.operator.Conversions;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.operator.OperatorType;
import io.idlewind.engine.operator.Parameter;
import io.idlewind.engine.template.Templates;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes an operator from a call: fills in secrets, XComs and mapped items, and renders templates, each just once. */
final class Arguments {
    private static final int LONGEST_FILE_NAME = 1024;

    private final Context context;
    private final Supplier<Templates> templates = Suppliers.memoize(this::newTemplates);
    private final Map<String, @Nullable Object> filledIn = new ConcurrentSkipListMap<>();

    Arguments(Context context) {
        this.context = context;
    }

    /** The arguments that differ from the definition's. */
    Map<String, @Nullable Object> filledIn() {
        return filledIn;
    }

    /** The task's own operator. */
    Operator<?> forTask() {
        Optional<Expansion> own = context.node().expansion().filter(expansion -> expansion.group() == null);
        return create(context.node().task().call(), own.map(Expansion::inputs).orElse(List.of()));
    }

    Operator<?> forCallback(Call call) {
        return create(call, List.of());
    }

    /** The task's {@code map_index_template}, rendered. */
    Optional<String> label() {
        return Optional.ofNullable(context.node().task().mapIndexTemplate())
                .map(text -> templates.get().render(text).text());
    }

    private Operator<?> create(Call call, List<Expansion.Input> mapped) {
        OperatorType type = Libraries.builtIn().operator(call.operator()).orElseGet(() -> fromBundle(call.operator()));
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        call.arguments().forEach((name, value) -> arguments.put(name, fill(value, parameter(type, name))));
        for (Expansion.Input input : mapped) {
            String[] path = input.name().split("/", 2);
            Parameter parameter = parameter(type, path[0]);
            Object item = context.items().get(input.name());
            // To map over a command is to ask that each item be run.
            boolean isCommand = path.length == 1 && !(item instanceof Map);
            Object value = input.source() == null ? fill(item, parameter) : isCommand ? item : asData(item, parameter);
            arguments.put(path[0], path.length == 1 ? value : with(arguments.get(path[0]), path[1], value));
        }
        arguments.forEach((name, value) -> {
            Object plain = Conversions.plain(value);
            context.redactor().addUnderSensitiveKeys(plain);
            if (plain != null && !plain.equals(call.arguments().get(name))) {
                filledIn.put(name, plain);
            }
        });
        return type.create(arguments);
    }

    private @Nullable Object fill(@Nullable Object value, Parameter parameter) {
        Optional<Placeholders.Result> result = Placeholders.asResult(value);
        if (result.isPresent()) {
            return asData(
                    context.xcom()
                            .pull(result.get().taskId(), result.get().key())
                            .orElse(null),
                    parameter);
        }
        if (value instanceof String text) {
            return parameter.templated() ? render(context.withSecrets(text), parameter) : context.withSecrets(text);
        }
        return Values.mapItems(value, item -> fill(item, parameter));
    }

    private @Nullable Object render(String text, Parameter parameter) {
        boolean mayBeFile = text.length() <= LONGEST_FILE_NAME
                && parameter.templateFiles().stream().anyMatch(text::endsWith);
        String source = mayBeFile ? context.dag().template(text).orElse(text) : text;
        try {
            if (parameter.takesCode()) {
                return templates.get().render(source);
            }
            return context.graph().dag().templating().nativeObjects()
                            && !parameter.type().equals(String.class)
                    ? templates.get().renderNative(source)
                    : templates.get().render(source).text();
        } catch (TaskFailure e) {
            throw new TaskFailure("cannot render " + parameter.name() + ": " + e.getMessage(), e);
        }
    }

    private static @Nullable Object asData(@Nullable Object value, Parameter parameter) {
        return parameter.takesCode() ? Values.mapText(value, Code::ofData) : value;
    }

    private Templates newTemplates() {
        Set<String> fromXCom = context.node().expansion().filter(expansion -> expansion.group() != null).stream()
                .flatMap(expansion -> expansion.inputs().stream())
                .filter(input -> input.source() != null)
                .map(Expansion.Input::name)
                .collect(Collectors.toSet());
        Map<String, Object> names =
                new LinkedHashMap<>(context.graph().dag().templating().macros());
        names.replaceAll((name, value) -> Values.mapText(value, context::withSecrets));
        return new Templates(context, new Templates.Settings(names, fromXCom, context.dag()::template));
    }

    private OperatorType fromBundle(String className) {
        try {
            return OperatorType.of(Class.forName(className, false, context.dag().classLoader()));
        } catch (ClassNotFoundException e) {
            throw new TaskFailure(
                    "this worker has no operator " + className
                            + "; is it older than the Idlewind that deployed the DAG?",
                    e);
        }
    }

    private static Parameter parameter(OperatorType type, String name) {
        return type.parameter(name)
                .orElseThrow(() -> new TaskFailure(
                        "this worker's " + type.javaType().getSimpleName() + " has no argument " + name));
    }

    private static Map<Object, @Nullable Object> with(@Nullable Object map, String key, @Nullable Object value) {
        Map<Object, @Nullable Object> more =
                map instanceof Map<?, ?> entries ? new LinkedHashMap<>(entries) : new LinkedHashMap<>();
        more.put(key, value);
        return more;
    }
}
