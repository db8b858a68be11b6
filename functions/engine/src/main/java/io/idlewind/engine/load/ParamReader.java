package io.idlewind.engine.load;

import io.idlewind.engine.definition.Param;
import io.idlewind.engine.definition.Params;
import io.idlewind.engine.load.tree.Node;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads {@code params}: plain values, {@code __type__} Param, or MWAA's {@code {type, default}}. */
final class ParamReader {
    private static final String DEFAULT = "default";
    private static final Set<String> FOR_DISPLAY =
            Set.of(DEFAULT, "description", "description_md", "title", "section", "examples", "values_display");

    private ParamReader() {}

    static Map<String, Param> read(Node params, Problems problems) {
        Map<String, Param> read = new LinkedHashMap<>();
        problems.check(() -> params.map()
                .forEach((name, node) -> problems.check(() -> read.put(name, param(name, node, problems)))));
        return read;
    }

    private static Param param(String name, Node node, Problems problems) {
        if (!Typed.is(node, "Param") && !isDeclaration(node)) {
            return new Param(PlainValues.untyped(node), false, null, Map.of());
        }
        Map<String, Node> keywords = new Typed("Param", node).named();
        List<Node> positional = node.get(Typed.POSITIONAL).list();
        for (int i = 0; i < Math.min(positional.size(), 2); i++) {
            keywords.put(i == 0 ? DEFAULT : "description", positional.get(i));
        }
        keywords.putAll(node.get("schema").map());
        keywords.remove("schema");
        Node declared = node.with(keywords);

        Map<String, Object> schema = PlainValues.untypedMap(keywords);
        schema.keySet().removeAll(Set.of(DEFAULT, "description"));
        checkSchema(declared, problems);
        // A bare date is the text that a param of type string asks for.
        Node fallback = declared.get(DEFAULT);
        Object value = schema.containsKey("type") && DateReader.typed(fallback) != null
                ? PlainValues.of(fallback, String.class)
                : PlainValues.untyped(fallback);
        boolean nullable = declared.get("type").list().stream()
                .anyMatch(type -> type.isNull() || type.text().equals("null"));
        boolean required =
                !declared.has(DEFAULT) ? !nullable : value == null && schema.containsKey("type") && !nullable;
        Node description = declared.get("description");
        Param param = new Param(value, required, description.isNull() ? null : description.text(), schema);
        if (value != null && !(value instanceof String text && PlainValues.isDeferred(text))) {
            Params.check(Map.of(name, param), Map.of(name, value))
                    .forEach(fault -> problems.error(node, "the default of " + fault));
        }
        return param;
    }

    /** Names each keyword, at any depth, that a run's conf would not be held to. */
    private static void checkSchema(Node schema, Problems problems) {
        for (Node type : schema.get("type").list()) {
            if (!isType(type)) {
                throw type.mustBe("one of " + new TreeSet<>(Params.TYPES));
            }
        }
        schema.map().forEach((keyword, value) -> {
            String advice = isKeyword(keyword)
                    ? misfit(keyword, value)
                    : Spelling.advice(keyword, Params.KEYWORDS, "check it in a task");
            if (advice != null) {
                problems.warn(value, "a param's " + keyword + " is not checked; " + advice);
                return;
            }
            Collection<Node> inner = switch (keyword) {
                case "items", "additionalProperties", "anyOf" -> value.list();
                case "properties" -> value.map().values();
                default -> List.of();
            };
            inner.stream().filter(Node::isMap).forEach(each -> checkSchema(each, problems));
        });
    }

    /** What to do about a value of the wrong kind for its keyword; null if it is right. */
    private static @Nullable String misfit(String keyword, Node value) {
        Object plain = PlainValues.untyped(value);
        if (plain == null) {
            return null;
        }
        return switch (keyword) {
            case "enum", "required", "anyOf" -> plain instanceof List ? null : "give it a list";
            case "items", "properties" -> plain instanceof Map ? null : "give it a map";
            case "pattern", "format" -> plain instanceof String ? null : "give it text";
            case "uniqueItems" -> plain instanceof Boolean ? null : "give it true or false";
            default ->
                !Params.BOUNDS.contains(keyword) || plain instanceof Number ? null : "give it a number, unquoted";
        };
    }

    private static boolean isDeclaration(Node node) {
        return node.has("type")
                && !node.get("type").list().isEmpty()
                && node.map().keySet().stream().allMatch(ParamReader::isKeyword)
                && (node.has(DEFAULT) || node.get("type").list().stream().allMatch(ParamReader::isType));
    }

    private static boolean isKeyword(String key) {
        return Params.KEYWORDS.contains(key) || FOR_DISPLAY.contains(key);
    }

    private static boolean isType(Node type) {
        return type.isNull() || (type.isText() && Params.TYPES.contains(type.text()));
    }
}
