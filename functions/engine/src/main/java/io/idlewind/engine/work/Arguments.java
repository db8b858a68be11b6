package io.idlewind.engine.work;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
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
import io.idlewind.engine.template.Templates.Outside;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an operator from a call: fills in secrets, XComs and mapped items, and renders templates, each just once. */
final class Arguments {
    private static final int LONGEST_FILE_NAME = 1024;

    private final Context context;
    private final Supplier<Templates> templates = Suppliers.memoize(() -> newTemplates(Map.of()));
    private final Map<String, @Nullable Object> filledIn = new ConcurrentSkipListMap<>();
    /** The task's own arguments so far, in which text is a {@link Code} and XCom is {@link Outside}. */
    private final Map<String, @Nullable Object> own = new HashMap<>();

    private final Map<Placeholders.Result, Optional<Object>> pulled = new HashMap<>();

    Arguments(Context context) {
        this.context = context;
    }

    /** The arguments that differ from the definition's. */
    Map<String, @Nullable Object> filledIn() {
        return filledIn;
    }

    /** The task's own operator. */
    Operator<?> forTask() {
        OperatorType type = typeOf(context.node().task().call());
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        for (String name : ownNames()) {
            Object value = own(name);
            // To map over a command is to ask that each item be run.
            boolean isCommand = value instanceof Outside item
                    && !(item.value() instanceof Map)
                    && mapped().anyMatch(input -> input.name().equals(name) && input.source() != null);
            arguments.put(name, isCommand ? context.items().get(name) : handOver(value, parameter(type, name)));
        }
        return create(type, context.node().task().call(), arguments);
    }

    Operator<?> forCallback(Call call) {
        OperatorType type = typeOf(call);
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        call.arguments().forEach((name, value) -> {
            Parameter parameter = parameter(type, name);
            arguments.put(name, handOver(fill(value, parameter, parameter.templated()), parameter));
        });
        return create(type, call, arguments);
    }

    /** The task's {@code map_index_template}, rendered. */
    Optional<String> label() {
        return Optional.ofNullable(context.node().task().mapIndexTemplate())
                .map(text -> newTemplates(context.labelNames()).render(text).text());
    }

    private Operator<?> create(OperatorType type, Call call, Map<String, @Nullable Object> arguments) {
        arguments.forEach((name, value) -> {
            Object plain = Conversions.plain(value);
            context.redactor().addUnderSensitiveKeys(plain);
            if (plain != null && !plain.equals(call.arguments().get(name))) {
                filledIn.put(name, plain);
            }
        });
        return type.create(arguments);
    }

    /** What the task itself is mapped over. An input's name is an argument's, or "argument/key". */
    private Stream<Expansion.Input> mapped() {
        return context.node().expansion().filter(expansion -> expansion.group() == null).stream()
                .flatMap(expansion -> expansion.inputs().stream());
    }

    private Set<String> ownNames() {
        Set<String> names =
                new LinkedHashSet<>(context.node().task().call().arguments().keySet());
        mapped().forEach(input -> names.add(input.name().split("/", 2)[0]));
        return names;
    }

    /** As in Airflow, a template that reads the argument that it is part of finds it unrendered. */
    private @Nullable Object own(String name) {
        if (!own.containsKey(name)) {
            Parameter parameter = parameter(typeOf(context.node().task().call()), name);
            own.put(name, fillOwn(parameter, false));
            if (parameter.templated()) {
                own.put(name, fillOwn(parameter, true));
            }
        }
        return own.get(name);
    }

    private @Nullable Object fillOwn(Parameter parameter, boolean rendering) {
        Object value = fill(context.node().task().call().arguments().get(parameter.name()), parameter, rendering);
        for (Expansion.Input input : mapped().toList()) {
            String[] path = input.name().split("/", 2);
            if (path[0].equals(parameter.name())) {
                Object item = context.items().get(input.name());
                Object filled = input.source() == null ? fill(item, parameter, rendering) : new Outside(item);
                value = path.length == 1 ? filled : with(value, path[1], filled);
            }
        }
        return value;
    }

    private @Nullable Object fill(@Nullable Object value, Parameter parameter, boolean rendering) {
        Optional<Placeholders.Result> result = Placeholders.asResult(value);
        if (result.isPresent()) {
            return new Outside(pulled.computeIfAbsent(
                            result.get(), key -> context.xcom().pull(key.taskId(), key.key()))
                    .orElse(null));
        }
        if (value instanceof String text) {
            return rendering ? render(context.withSecrets(text), parameter) : context.withSecrets(text);
        }
        return Values.mapItems(value, item -> fill(item, parameter, rendering));
    }

    private Object render(String text, Parameter parameter) {
        boolean mayBeFile =
                text.length() <= LONGEST_FILE_NAME && fileEndings(parameter).anyMatch(text::endsWith);
        String source = mayBeFile ? context.dag().template(text).orElse(text) : text;
        boolean keepsTypes = context.graph().dag().templating().nativeObjects()
                && !parameter.takesCode()
                && !parameter.type().equals(String.class);
        try {
            if (!keepsTypes) {
                return templates.get().render(source);
            }
            Object value = templates.get().renderNative(source);
            return source.equals(value) ? source : new Outside(value);
        } catch (TaskFailure e) {
            throw new TaskFailure("cannot render " + parameter.name() + ": " + e.getMessage(), e);
        }
    }

    /** A Python task may add to its operator's. */
    private Stream<String> fileEndings(Parameter parameter) {
        Object added = context.node().task().call().arguments().get("templates_exts");
        Stream<?> endings = added instanceof List<?> list ? list.stream() : Stream.ofNullable(added);
        return Stream.concat(parameter.templateFiles().stream(), endings.map(String::valueOf));
    }

    /** Only a parameter that takes code is told which of its text is data. */
    private static @Nullable Object handOver(@Nullable Object value, Parameter parameter) {
        if (!parameter.takesCode()) {
            return unmarked(value);
        }
        return value instanceof Outside outside
                ? Values.mapText(outside.value(), Code::ofData)
                : Values.mapItems(value, item -> handOver(item, parameter));
    }

    private Templates newTemplates(Map<String, Object> moreNames) {
        Set<String> fromXCom = context.node().expansion().filter(expansion -> expansion.group() != null).stream()
                .flatMap(expansion -> expansion.inputs().stream())
                .filter(input -> input.source() != null)
                .map(Expansion.Input::name)
                .collect(Collectors.toSet());
        Map<String, Object> names =
                new LinkedHashMap<>(context.graph().dag().templating().macros());
        names.replaceAll((_, value) -> Values.mapText(value, context::withSecrets));
        names.putAll(moreNames);
        Map<String, Supplier<@Nullable Object>> arguments = Maps.asMap(ownNames(), name -> () -> own(name));
        return new Templates(context, new Templates.Settings(names, fromXCom, context.dag()::template, arguments));
    }

    private OperatorType typeOf(Call call) {
        return Libraries.builtIn().operator(call.operator()).orElseGet(() -> fromBundle(call.operator()));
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

    private static Object with(@Nullable Object map, String key, @Nullable Object value) {
        if (map instanceof Outside outside) {
            return new Outside(with(outside.value(), key, unmarked(value)));
        }
        Map<Object, @Nullable Object> more =
                map instanceof Map<?, ?> entries ? new LinkedHashMap<>(entries) : new LinkedHashMap<>();
        more.put(key, value);
        return more;
    }

    private static @Nullable Object unmarked(@Nullable Object value) {
        if (value instanceof Outside outside) {
            return outside.value();
        }
        return value instanceof Code code ? code.text() : Values.mapItems(value, Arguments::unmarked);
    }
}
