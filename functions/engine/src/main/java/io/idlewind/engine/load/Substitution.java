package io.idlewind.engine.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.idlewind.engine.load.tree.Budget;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.load.tree.YamlReader;
import io.idlewind.engine.template.Templates;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Fills one item of a {@code for_each} into a tree. <code>{{ item.table }}</code> becomes its value; inside any other
 * template tag, {@code item.table} becomes a literal, and the tag is left for the task to render.
 */
final class Substitution {
    private static final String STRING = "'[^']*'|\"[^\"]*\"";
    private static final String STEPS = "((?:\\.\\w+\\b(?!\\()|\\[(?:\\d+|" + STRING + ")])*+)";
    private static final String CONSTANT = "\\[]|-?\\d+(?:\\.\\d+)?|[Tt]rue|[Ff]alse|[Nn]one|null";
    private static final Pattern STEP = Pattern.compile("\\.(\\w+)|\\[(\\d+|" + STRING + ")]");
    private static final Pattern FILTER =
            Pattern.compile("\\|\\s*(upper|lower|default\\(\\s*(" + STRING + "|" + CONSTANT + ")\\s*\\))\\s*");
    private static final Pattern ALLOWS_MISSING =
            Pattern.compile("\\s*\\|\\s*(?:default|d)\\b|\\s+is\\s+(?:not\\s+)?(?:un)?defined\\b");
    private static final Pattern TAG = Pattern.compile("\\{\\{.*?}}|\\{%.*?%}", Pattern.DOTALL);

    /** An expression with no value, whatever the template's names are. */
    private static final String UNDEFINED = "[][0]";

    private final String variable;
    private final Budget budget;
    private final Pattern alone;
    private final Pattern inTag;
    private final Pattern rebound;

    Substitution(String variable, Budget budget) {
        this.variable = variable;
        this.budget = budget;
        alone = Pattern.compile("\\{\\{\\s*" + variable + STEPS + "\\s*((?:" + FILTER.pattern() + ")*+)}}");
        inTag = Pattern.compile(STRING + "|(?<![\\w.])" + variable + "\\b(?!\\s*=[^=])" + STEPS);
        rebound = Pattern.compile("\\{%-?\\s*(?:for|set)\\s+(?:\\w+\\s*,\\s*)*+" + variable + "\\b");
    }

    static String variableOf(Node repeated) {
        Node name = repeated.get("as");
        if (!name.isNull() && !name.text().matches("[A-Za-z_]\\w*")) {
            throw name.mustBe("a plain name, such as table");
        }
        return name.isNull() ? "item" : name.text();
    }

    Node apply(Node node, Node item) {
        budget.spend(0, 1, node.file(), node.line());
        if (node.isText()) {
            return text(node, item);
        }
        if (node.isList()) {
            return node.with(
                    node.list().stream().map(child -> apply(child, item)).toList());
        }
        if (!node.isMap()) {
            return node;
        }
        Map<String, Node> entries = new LinkedHashMap<>(node.map());
        if (hidesVariable(node)) {
            entries.put("for_each", apply(node.get("for_each"), item));
            return node.with(entries);
        }
        entries.clear();
        node.map().forEach((key, child) -> {
            String name = hidesVariable(child) ? key : name(key, child, item);
            if (entries.put(name, apply(child, item)) != null) {
                throw child.fault("for_each gives the key '" + name + "' twice; make the names differ");
            }
        });
        return node.with(entries);
    }

    String name(String key, Node place, Node item) {
        return text(place.with(key), item).text();
    }

    private boolean hidesVariable(Node node) {
        return node.has("for_each") && variableOf(node).equals(variable);
    }

    private Node text(Node node, Node item) {
        String text = node.text();
        budget.spend(text.length(), 0, node.file(), node.line());
        if (!text.contains(variable) || !Templates.isTemplate(text)) {
            return node;
        }
        if (rebound.matcher(text).find()) {
            throw node.fault("this template sets '" + variable
                    + "', which is also the for_each item; rename one, as with `as: table`");
        }
        Matcher whole = alone.matcher(text);
        if (whole.matches()) {
            Node value = filtered(whole.group(1), whole.group(2), item, node);
            budget.spendOn(value, node);
            return value.at(node);
        }
        String filled = whole.replaceAll(found ->
                replacement(printed(filtered(found.group(1), found.group(2), item, node), node), node));
        return node.with(
                TAG.matcher(filled).replaceAll(tag -> Matcher.quoteReplacement(withLiterals(tag.group(), item, node))));
    }

    private String withLiterals(String tag, Node item, Node place) {
        return inTag.matcher(tag).replaceAll(found -> {
            if (found.group(1) == null) {
                return Matcher.quoteReplacement(found.group());
            }
            Matcher next = ALLOWS_MISSING.matcher(tag).region(found.end(), tag.length());
            boolean optional = next.lookingAt();
            Node value = lookUp(found.group(1), optional, item, place);
            return replacement(optional && value.isNull() ? UNDEFINED : literal(value), place);
        });
    }

    private String replacement(String text, Node place) {
        budget.spend(text.length(), 0, place.file(), place.line());
        return Matcher.quoteReplacement(text);
    }

    private Node lookUp(String steps, boolean optional, Node item, Node place) {
        Node value = item;
        for (Matcher step = STEP.matcher(steps); step.find(); ) {
            String key = step.group(1) != null ? step.group(1) : step.group(2).replaceAll("^['\"]|['\"]$", "");
            boolean indexed = value.isList()
                    && key.matches("\\d{1,9}")
                    && Integer.parseInt(key) < value.list().size();
            if (!indexed && !value.has(key) && !optional) {
                throw place.fault("the item at " + item.file() + ":" + item.line() + " has no '" + key + "'; "
                        + Spelling.advice(
                                key,
                                value.isMap() ? value.map().keySet() : Set.of(),
                                "add it, or write {{ " + variable + steps + " | default(…) }}"));
            }
            value = indexed ? value.list().get(Integer.parseInt(key)) : value.get(key);
        }
        return value;
    }

    private Node filtered(String steps, String filters, Node item, Node place) {
        Node value = lookUp(steps, filters.contains("default("), item, place);
        for (Matcher filter = FILTER.matcher(filters); filter.find(); ) {
            value = switch (filter.group(1)) {
                case "upper" -> place.with(printed(value, place).toUpperCase(Locale.ROOT));
                case "lower" -> place.with(printed(value, place).toLowerCase(Locale.ROOT));
                default -> value.isNull() ? constant(filter.group(2), place) : value;
            };
        }
        return value;
    }

    private static Node constant(String text, Node place) {
        if (text.equalsIgnoreCase("none")) {
            return place.with(null);
        }
        boolean quoted = text.startsWith("'") || text.startsWith("\"");
        return quoted
                ? place.with(text.substring(1, text.length() - 1))
                : YamlReader.read(place.file(), text.getBytes(UTF_8), Map.of(), _ -> {})
                        .getFirst()
                        .at(place);
    }

    private static String printed(Node value, Node place) {
        if (value.isNull()) {
            throw place.fault("a for_each value that stands in this text is empty; give it one, or add | default('')");
        }
        return value.isMap() || value.isList() ? literal(value) : value.text();
    }

    static String literal(Node value) {
        if (value.isList()) {
            return value.list().stream().map(Substitution::literal).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value.isMap()) {
            // The space keeps nested maps from closing the tag.
            return value.map().entrySet().stream()
                    .map(entry -> literal(value.with(entry.getKey())) + ": " + literal(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", " }"));
        }
        Object scalar = value.scalar();
        if (scalar == null || scalar instanceof Number || scalar instanceof Boolean) {
            return scalar == null ? "none" : scalar.toString();
        }
        return "'" + value.text().replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
    }
}
