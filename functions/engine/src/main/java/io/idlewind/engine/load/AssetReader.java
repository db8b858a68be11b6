package io.idlewind.engine.load;

import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the assets that tasks update and that DAGs wait for. An asset is known by its URI, or failing that its name. */
final class AssetReader {
    private static final Pattern TOKEN = Pattern.compile("[()&|]|[^\\s()&|]+");

    private final Workspace workspace;
    private final String dagFolder;

    AssetReader(Workspace workspace, String dagFolder) {
        this.workspace = workspace;
        this.dagFolder = dagFolder;
    }

    static boolean isAsset(Node node) {
        return Typed.is(node, "Asset", "Dataset");
    }

    static boolean isCondition(Node node) {
        return node.isList()
                || isAsset(node)
                || junction(node) != null
                || node.has("datasets")
                || node.has("assets")
                || node.has("uri");
    }

    static String uri(Node node) {
        Node uri = node;
        if (node.isMap()) {
            if (Typed.is(node) && !isAsset(node)) {
                throw node.fault(Typed.of(node).name() + " is not supported; name each asset by its URI");
            }
            Typed asset = new Typed("Asset", node);
            Node arguments = Typed.is(node, "Dataset")
                    ? asset.arguments("uri", "extra", "name")
                    : asset.arguments("name", "uri", "group", "extra", "watchers");
            if (arguments.get("watchers").isTruthy()) {
                throw arguments
                        .get("watchers")
                        .fault(
                                "an asset's watchers are not supported; start the DAG with schedule: {event_pattern: …}");
            }
            uri = arguments.get(arguments.get("uri").isNull() ? "name" : "uri");
        }
        String text = uri.text().strip();
        if (text.isEmpty() || PlainValues.isDeferred(text)) {
            throw uri.mustBe("an asset's fixed URI or name");
        }
        // As in Airflow, s3://bucket/orders/ and s3://bucket/orders are one asset.
        return text.replaceFirst("^(\\w[\\w+.-]*://.*[^/])/+$", "$1");
    }

    List<String> outlets(Node node) {
        Node listed = node.has("datasets") ? node.get("datasets") : node;
        UnaryOperator<Node> lookUp = namesIn(node.get("file"));
        return listed.list().stream()
                .map(lookUp)
                .map(AssetReader::uri)
                .distinct()
                .toList();
    }

    /** A list means all of its items. */
    Schedule.AssetCondition condition(Node node) {
        Node listed = node.has("datasets") ? node.get("datasets") : node.has("assets") ? node.get("assets") : node;
        return condition(listed, namesIn(node.get("file")));
    }

    private static Schedule.AssetCondition condition(Node node, UnaryOperator<Node> lookUp) {
        if (node.isText() && isExpression(node.text())) {
            Deque<String> tokens = TOKEN.matcher(node.text())
                    .results()
                    .map(token -> token.group())
                    .collect(Collectors.toCollection(ArrayDeque::new));
            Node parsed = parse(tokens, "|", node, 0);
            if (!tokens.isEmpty()) {
                throw malformed(node);
            }
            return condition(parsed, lookUp);
        }
        String junction = junction(node);
        List<Node> parts = (junction == null ? node : node.get(junction)).list();
        if (parts.isEmpty()) {
            throw node.fault("the list of assets is empty; name one, or set schedule to null");
        }
        Set<String> uris = new LinkedHashSet<>();
        List<Schedule.AssetCondition> nested = new ArrayList<>();
        for (Node part : parts) {
            if (part.isList() || junction(part) != null || (part.isText() && isExpression(part.text()))) {
                nested.add(condition(part, lookUp));
            } else {
                uris.add(uri(lookUp.apply(part)));
            }
        }
        boolean any = node.has("__or__") || node.has("or") || Typed.is(node, "AssetAny", "DatasetAny");
        return uris.isEmpty() && nested.size() == 1
                ? nested.getFirst()
                : new Schedule.AssetCondition(!any, List.copyOf(uris), nested);
    }

    /** An ampersand with no space around it may be part of a URI's query. */
    static boolean isExpression(String text) {
        return text.contains("|")
                || text.contains(" & ")
                || text.startsWith("(")
                || (text.contains("&") && !text.contains("?"));
    }

    private static @Nullable String junction(Node node) {
        if (Typed.is(node, "AssetAll", "AssetAny", "DatasetAll", "DatasetAny")) {
            return Typed.POSITIONAL;
        }
        return Stream.of("__and__", "__or__", "and", "or")
                .filter(node::has)
                .findFirst()
                .orElse(null);
    }

    /** Parses text such as {@code (a & b) | c} into the maps that say the same. */
    private static Node parse(Deque<String> tokens, String operator, Node place, int depth) {
        List<Node> parts = new ArrayList<>();
        do {
            parts.add(operator.equals("|") ? parse(tokens, "&", place, depth) : operand(tokens, place, depth));
        } while (operator.equals(tokens.peek()) && tokens.poll() != null);
        return parts.size() == 1
                ? parts.getFirst()
                : place.with(Map.of(operator.equals("|") ? "__or__" : "__and__", place.with(parts)));
    }

    private static Node operand(Deque<String> tokens, Node place, int depth) {
        String token = tokens.poll();
        if (token == null || ")&|".contains(token) || depth > Limits.YAML_DEPTH) {
            throw malformed(place);
        }
        if (!token.equals("(")) {
            return place.with(token);
        }
        Node inner = parse(tokens, "|", place, depth + 1);
        if (!")".equals(tokens.poll())) {
            throw malformed(place);
        }
        return inner;
    }

    private static Fault malformed(Node place) {
        return place.mustBe("a condition such as '(a & b) | c'");
    }

    /** Looks names up in a file that holds {@code datasets: [{name, uri}]}, if there is one. */
    private UnaryOperator<Node> namesIn(Node file) {
        if (file.isNull()) {
            return UnaryOperator.identity();
        }
        String path = workspace
                .folder()
                .locate(dagFolder, file.text())
                .orElseThrow(() -> file.fault("the file " + file.text() + " is not in the DAG's folder; put it there"));
        Map<String, Node> uris = new HashMap<>();
        for (Node asset :
                workspace.documents().require(path, file).get("datasets").list()) {
            uris.put(asset.get("name").text(), asset.get("uri"));
        }
        return name -> Optional.ofNullable(uris.get(name.text()))
                .orElseThrow(() -> name.fault(file.text() + " has no dataset '" + name.text() + "'; "
                        + Spelling.advice(name.text(), uris.keySet(), "add it there")));
    }
}
