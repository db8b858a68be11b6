package io.idlewind.engine.load.tree;

import com.google.common.io.CharStreams;
import io.idlewind.engine.common.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads YAML as PyYAML does. It builds on the parser's events rather than on SnakeYAML's nodes, so that the limits
 * hold while aliases and merges are expanded and not only afterwards.
 */
public final class YamlReader {
    private static final String STANDARD = "tag:yaml.org,2002:";
    private static final String PYTHON_NAME = STANDARD + "python/name:";

    private final String file;
    private final Parser parser;
    private final Consumer<Fault> warnings;
    private final Budget budget = new Budget();
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int deepest;

    /** A value that aliases share, and what each of them adds to the document. */
    private record Anchored(Node node, long chars, long values, int height) {}

    private YamlReader(String file, String text, Consumer<Fault> warnings) {
        this.file = file;
        this.warnings = warnings;
        parser = new ParserImpl(new Characters(text, file), new LoaderOptions());
    }

    /**
     * The documents of a file, with the environment's variables filled in.
     *
     * @throws Fault if it is not YAML or passes a limit
     */
    public static List<Node> read(
            String file, byte[] content, Map<String, String> environment, Consumer<Fault> warnings) {
        if (content.length > Limits.DEFINITION_BYTES) {
            throw Budget.tooLarge(file, 1);
        }
        String text = Environment.expand(decode(file, content), environment, file);
        try {
            return new YamlReader(file, text, warnings).documents();
        } catch (MarkedYAMLException e) {
            throw syntaxFault(file, e);
        } catch (YAMLException | NumberFormatException e) {
            throw new Fault(file, 1, "this is not valid YAML: " + e.getMessage());
        }
    }

    private static String decode(String file, byte[] content) {
        try {
            return CharStreams.toString(new UnicodeReader(new ByteArrayInputStream(content)));
        } catch (CharacterCodingException _) {
            throw new Fault(file, 1, "the file is not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    // The exception's own message quotes the file, which may hold a password.
    private static Fault syntaxFault(String file, MarkedYAMLException e) {
        String problem = String.valueOf(e.getProblem());
        Mark context = e.getContextMark();
        String advice =
                "check the indentation, brackets and quotes, and quote a value that holds ': ' or starts with {, * or @";
        return new Fault(
                file,
                e.getProblemMark().getLine() + 1,
                "this is not valid YAML: " + problem
                        + (context == null ? "" : " (" + e.getContext() + " from line " + (context.getLine() + 1) + ")")
                        + "; " + advice);
    }

    private List<Node> documents() {
        List<Node> documents = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent().is(Event.ID.DocumentStart)) {
                documents.add(node("the file", nextLine(), 0));
            }
        }
        return documents;
    }

    private int nextLine() {
        return parser.peekEvent().getStartMark().getLine() + 1;
    }

    private Node node(String key, int line, int depth) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        if (event instanceof AliasEvent) {
            return alias(event.getAnchor(), line, depth).at(key, file, line);
        }
        long charsBefore = budget.chars();
        long valuesBefore = budget.values();
        int deepestBefore = deepest;
        deepest = 0;
        reach(depth, line);
        budget.spend(event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, 1, file, line);
        Node node = event instanceof ScalarEvent scalar
                ? scalar(scalar, key, line)
                : collection((CollectionStartEvent) event, key, line, depth + 1);
        if (event.getAnchor() != null) {
            anchors.put(
                    event.getAnchor(),
                    new Anchored(node, budget.chars() - charsBefore, budget.values() - valuesBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Node alias(String name, int line, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new Fault(
                    file,
                    line,
                    "the alias *" + name + " has no anchor that ends before it; define &" + name
                            + " first, or quote a value that starts with *");
        }
        budget.spend(anchored.chars(), anchored.values(), file, line);
        reach(depth + anchored.height(), line);
        return anchored.node();
    }

    private void reach(int depth, int line) {
        if (depth > Limits.YAML_DEPTH) {
            throw new Fault(file, line, "the nesting passes the limit of " + Limits.YAML_DEPTH + " levels; flatten it");
        }
        deepest = Math.max(deepest, depth);
    }

    private Node scalar(ScalarEvent event, String key, int line) {
        String text = event.getValue();
        String tag = event.getTag();
        Object value;
        if (tag == null) {
            value = event.isPlain() ? Scalars.read(text) : text;
        } else if (tag.startsWith(PYTHON_NAME)) {
            value = tag.substring(PYTHON_NAME.length());
        } else {
            value = switch (shortTag(tag)) {
                case "!", "!!str", "!!python/str", "!!python/unicode" -> text;
                case "!!int", "!!bool", "!!null", "!!timestamp" -> Scalars.read(text);
                case "!!float" -> Scalars.read(text) instanceof Number number ? (Object) number.doubleValue() : text;
                default -> new Node.Tagged(shortTag(tag));
            };
        }
        boolean respelled = value != null
                && !(value instanceof String || value instanceof Node.Tagged)
                && !text.equals(value.toString());
        return new Node(value, respelled ? text : null, key, file, line);
    }

    private Node collection(CollectionStartEvent start, String key, int line, int depth) {
        Object content = start.is(Event.ID.MappingStart) ? entries(depth) : items(key, depth);
        parser.getEvent();
        Node node = new Node(content, null, key, file, line);
        String tag = start.getTag() == null ? "!" : shortTag(start.getTag());
        return switch (tag) {
            case "!", "!!map", "!!seq", "!!python/tuple", "!!python/list", "!!python/dict" -> simplified(node);
            case "!and", "!or", "!join" -> simplified(node.with(Map.of("__" + tag.substring(1) + "__", node)));
            default -> node.with(new Node.Tagged(tag));
        };
    }

    /** Works out the forms that are only another way to write text or a list. */
    private static Node simplified(Node node) {
        if (node.has("__join__")) {
            return node.with(node.get("__join__").list().stream()
                    .map(YamlReader::joinable)
                    .collect(Collectors.joining()));
        }
        boolean typedList = node.has("__type__")
                && node.get("__type__").isText()
                && node.get("__type__").text().equals("builtins.list");
        return typedList ? node.with(node.get("items").list()) : node;
    }

    private static String joinable(Node part) {
        if (!part.has("__and__") && !part.has("__or__")) {
            return part.text();
        }
        boolean all = part.has("__and__");
        return part.get(all ? "__and__" : "__or__").list().stream()
                .map(YamlReader::joinable)
                .collect(Collectors.joining(all ? " & " : " | ", "(", ")"));
    }

    private List<Node> items(String key, int depth) {
        List<Node> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(key, nextLine(), depth));
        }
        return items;
    }

    private Map<String, Node> entries(int depth) {
        Map<String, Node> entries = new LinkedHashMap<>();
        List<Node> merged = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            int line = nextLine();
            boolean plain = parser.peekEvent() instanceof ScalarEvent scalar && scalar.isPlain();
            String key = keyText(node("a key", line, depth));
            Node value = node(key, line, depth);
            if (plain && key.equals("<<")) {
                merged.addAll(value.list());
                continue;
            }
            Node earlier = entries.put(key, value);
            if (earlier != null) {
                warnings.accept(value.fault("'" + key + "' is also on line " + earlier.line()
                        + ", and only the later one counts; rename or remove one"));
            }
        }
        return merged.isEmpty() ? entries : merge(merged, entries);
    }

    private static String keyText(Node key) {
        if (key.isMap() || key.isList()) {
            throw key.fault("a key must be text; quote a value that starts with {{");
        }
        return key.isNull() ? "null" : key.text();
    }

    /** The map's own entries beat the merged ones, of which the earlier beat the later. */
    private static Map<String, Node> merge(List<Node> sources, Map<String, Node> own) {
        Map<String, Node> entries = new LinkedHashMap<>();
        for (int i = sources.size() - 1; i >= 0; i--) {
            entries.putAll(sources.get(i).map());
        }
        entries.putAll(own);
        return entries;
    }

    private static String shortTag(String tag) {
        return tag.replace(STANDARD, "!!");
    }
}
