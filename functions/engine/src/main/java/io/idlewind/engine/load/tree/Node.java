package io.idlewind.engine.load.tree;

import io.idlewind.engine.common.Sensitive;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A value of a definition and the place where it was written. It holds null, text, a boolean, a number, a {@code
 * java.time} value, a list of nodes or a map of them. Each accessor throws a {@link Fault} if it holds something else.
 */
public final class Node {
    private static final int SHOWN_CHARS = 60;

    private final @Nullable Object value;
    private final @Nullable String written;
    private final String key;
    private final String file;
    private final int line;

    /** A value that YAML gave a tag which we do not know. It is a fault only where a DAG uses it. */
    record Tagged(String tag) {}

    Node(@Nullable Object value, @Nullable String written, String key, String file, int line) {
        this.value = value;
        this.written = written;
        this.key = key;
        this.file = file;
        this.line = line;
    }

    /** The tree of plain maps, lists and values, all at one place. A node among them keeps its own place. */
    public static Node of(@Nullable Object plain, String file, int line) {
        return of(plain, "the file", file, line);
    }

    private static Node of(@Nullable Object plain, String key, String file, int line) {
        if (plain instanceof Node node) {
            return node.at(key, node.file, node.line);
        }
        Object value = plain;
        if (plain instanceof Map<?, ?> map) {
            Map<String, Node> entries = new LinkedHashMap<>();
            map.forEach((name, item) -> entries.put(String.valueOf(name), of(item, String.valueOf(name), file, line)));
            value = entries;
        } else if (plain instanceof Collection<?> items) {
            value = items.stream().map(item -> of(item, key, file, line)).toList();
        }
        return new Node(value, null, key, file, line);
    }

    /** Another value at the same place. A list or map must hold nodes. */
    public Node with(@Nullable Object other) {
        return new Node(other, null, key, file, line);
    }

    /** The same value at another node's place. */
    public Node at(Node place) {
        return at(place.key, place.file, place.line);
    }

    Node at(String otherKey, String otherFile, int otherLine) {
        return new Node(value, written, otherKey, otherFile, otherLine);
    }

    public String file() {
        return file;
    }

    /** The line of its key, if it has one. */
    public int line() {
        return line;
    }

    /** The key that it stands under, or that its list does. */
    public String key() {
        return key;
    }

    public Fault fault(String message) {
        return new Fault(file, line, message);
    }

    /** A fault that says what should have stood here. */
    public Fault mustBe(String expected) {
        return fault(key + " must be " + expected + ", not " + describe());
    }

    public boolean isNull() {
        return value == null;
    }

    public boolean isText() {
        return value instanceof String;
    }

    public boolean isList() {
        return value instanceof List;
    }

    public boolean isMap() {
        return value instanceof Map;
    }

    /** Whether Python would take it for true. */
    public boolean isTruthy() {
        if (isMap() || isList()) {
            return !(isMap() ? map().isEmpty() : list().isEmpty());
        }
        return value != null && !List.of(false, "", 0).contains(value);
    }

    public @Nullable Object scalar() {
        if (value instanceof Tagged tagged) {
            throw fault("the tag " + tagged.tag() + " is not supported; write a plain value, or quote it");
        }
        if (isMap() || isList()) {
            throw mustBe("a single value");
        }
        return value;
    }

    /** Its entries, in the order written. Null is an empty map. */
    @SuppressWarnings("unchecked") // Only maps of nodes are ever put here.
    public Map<String, Node> map() {
        if (value != null && !isMap()) {
            throw mustBe("a map");
        }
        return value == null ? Map.of() : (Map<String, Node>) value;
    }

    /** Its items. Null is an empty list, and any other value a list of one. */
    @SuppressWarnings("unchecked") // Only lists of nodes are ever put here.
    public List<Node> list() {
        if (value instanceof List) {
            return (List<Node>) value;
        }
        return value == null ? List.of() : List.of(this);
    }

    /** Whether it is a map with this key. */
    public boolean has(String name) {
        return isMap() && map().containsKey(name);
    }

    /** The entry of a map, or a null at the map's place. */
    public Node get(String name) {
        Node entry = isMap() ? map().get(name) : null;
        return entry != null ? entry : new Node(null, null, name, file, line);
    }

    /** A single value as it was written, so that a task may be named {@code 010} or {@code no}. */
    public String text() {
        if (value == null || isMap() || isList()) {
            throw mustBe("text");
        }
        return written != null ? written : String.valueOf(scalar());
    }

    public List<String> texts() {
        return list().stream().map(Node::text).toList();
    }

    public boolean flag() {
        if ((value instanceof String || value instanceof Integer ? Scalars.flag(text()) : value)
                instanceof Boolean flag) {
            return flag;
        }
        throw mustBe("true or false");
    }

    public BigDecimal number() {
        try {
            BigDecimal number = new BigDecimal(String.valueOf(scalar()).strip());
            if (Math.abs((long) number.scale()) < 100) {
                return number;
            }
        } catch (NumberFormatException _) {
            throw mustBe("a number");
        }
        throw mustBe("a number of ordinary size");
    }

    public int whole(int least) {
        try {
            int whole = number().intValueExact();
            if (whole >= least) {
                return whole;
            }
        } catch (ArithmeticException _) {
            throw mustBe("a whole number");
        }
        throw mustBe("at least " + least);
    }

    /** Passes on each piece of text in it, at any depth. */
    public void forEachText(Consumer<Node> action) {
        if (isText()) {
            action.accept(this);
        } else if (isMap() || isList()) {
            (isMap() ? map().values() : list()).forEach(child -> child.forEachText(action));
        }
    }

    private String describe() {
        if (value == null || isMap() || isList()) {
            return value == null ? "empty" : isMap() ? "a map" : "a list";
        }
        if (value instanceof Tagged tagged) {
            return "a value tagged " + tagged.tag();
        }
        String text = Sensitive.isName(key) ? Sensitive.MASK : text();
        return "'" + (text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "…" : text) + "'";
    }
}
