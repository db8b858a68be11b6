package io.idlewind.engine.load;

import io.idlewind.api.Code;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.template.Templates;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns nodes into the plain JSON that a definition holds. */
final class PlainValues {
    private PlainValues() {}

    /** A value that nothing declares a type for. Dates and durations are marked, so that Python gets them as such. */
    static @Nullable Object untyped(Node node) {
        return of(node, Object.class);
    }

    static Map<String, Object> untypedMap(Map<String, Node> entries) {
        return map(entries, Object.class);
    }

    /** A value for an argument of this type. */
    static @Nullable Object of(Node node, Type type) {
        if (node.isNull()) {
            return null;
        }
        if (node.isList()) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Node item : node.list()) {
                items.add(of(item, contentOf(type)));
            }
            return items;
        }
        if (type instanceof ParameterizedType generic && generic.getRawType().equals(List.class)) {
            return of(node, contentOf(type));
        }
        if (type.equals(Duration.class)) {
            return node.isText() && isDeferred(node.text())
                    ? node.text()
                    : DurationReader.seconds(DurationReader.read(node));
        }
        if (node.isText()) {
            return node.text();
        }
        boolean marked = type.equals(Object.class);
        if (Typed.is(node, "time", "Time")) {
            return DateReader.timeOfDay(Typed.of(node));
        }
        Temporal time = DateReader.typed(node);
        if (time != null) {
            return marked
                    ? Map.of(
                            time instanceof LocalDate ? Placeholders.DATE : Placeholders.DATETIME, DateReader.iso(time))
                    : DateReader.iso(time);
        }
        if (node.isMap() ? Typed.is(node, "timedelta", "duration", "Duration") : node.scalar() instanceof Duration) {
            Duration duration = DurationReader.read(node);
            return marked ? Map.of(Placeholders.TIMEDELTA, DurationReader.seconds(duration)) : duration.toString();
        }
        if (Typed.is(node)) {
            return typed(Typed.of(node));
        }
        return node.isMap() ? map(node.map(), contentOf(type)) : scalar(node, type);
    }

    /** Whether the text is not known until a task runs. */
    static boolean isDeferred(String text) {
        return Templates.isTemplate(text) || Placeholders.holdsSecret(text);
    }

    /** The text with each secret written as {@code $NAME} again. */
    static String withSecretsNamed(String text) {
        return Placeholders.fillSecrets(text, name -> "$" + name);
    }

    /** Passes on each result of a task that stands in a plain value, at any depth. */
    static void forEachResult(@Nullable Object value, Consumer<Placeholders.Result> action) {
        if (value instanceof Map<?, ?> map) {
            Placeholders.asResult(map).ifPresentOrElse(action, () -> forEachResult(map.values(), action));
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                forEachResult(item, action);
            }
        }
    }

    private static @Nullable Object scalar(Node node, Type type) {
        Object value = node.scalar();
        if (value instanceof Number && (type.equals(String.class) || type.equals(Code.class))) {
            // Where text is wanted, 18:00 is not 1080, nor 0123 octal.
            return node.text();
        }
        if (value instanceof Double number && !Double.isFinite(number)) {
            throw node.mustBe("a finite number");
        }
        return value instanceof Number || value instanceof Boolean ? value : node.text();
    }

    private static Object typed(Typed value) {
        if (AssetReader.isAsset(value.node())) {
            return AssetReader.uri(value.node());
        }
        if (value.path().startsWith("kubernetes.") || value.name().equals("dict")) {
            return untypedMap(value.named());
        }
        throw value.node()
                .fault("the type " + value.path() + " cannot stand here, as loading runs no code; "
                        + Spelling.advice(
                                value.name(),
                                List.of("datetime", "date", "timedelta", "Asset"),
                                "write a plain value, a datetime.datetime or a datetime.timedelta"));
    }

    private static Map<String, Object> map(Map<String, Node> entries, Type type) {
        Map<String, Object> plain = new LinkedHashMap<>();
        entries.forEach((key, value) -> plain.put(key, of(value, type)));
        return plain;
    }

    private static Type contentOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return arguments[arguments.length - 1];
        }
        return Object.class;
    }
}
