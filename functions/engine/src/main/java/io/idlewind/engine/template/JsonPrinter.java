package io.idlewind.engine.template;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code json.dumps}, with its spacing, its floats and only ASCII. */
final class JsonPrinter {
    private static final Pattern HTML = Pattern.compile("[<>&']");

    private final StringBuilder out = new StringBuilder();
    private final @Nullable String indent;

    private final boolean sorted;

    private JsonPrinter(@Nullable String indent, boolean sorted) {
        this.indent = indent;
        this.sorted = sorted;
    }

    /** Jinja's {@code tojson}, which sorts keys and is safe in HTML. */
    static Markup toJson(Object value, Object indent) {
        return new Markup(Formats.replaceAll(
                HTML, dumps(value, indent, true), found -> escape(found.group().charAt(0))));
    }

    static String key(Object key) {
        return Py.isText(key) ? Py.text(key) : scalar(key);
    }

    static String dumps(Object value, Object indent, boolean sorted) {
        JsonPrinter printer = new JsonPrinter(
                indent == None.NONE ? null : Py.text(Py.isText(indent) ? indent : Operators.apply("*", " ", indent)),
                sorted);
        printer.write(value, 0);
        return printer.out.toString();
    }

    private void write(Object value, int depth) {
        Budget.work(1);
        switch (value) {
            case Dict dict -> {
                List<Dict.Entry> entries = new ArrayList<>(dict.entries());
                if (sorted) {
                    entries.sort(Comparator.comparing(Dict.Entry::key, Py::compare));
                }
                writeAll('{', entries, '}', depth);
            }
            case Dict.Entry entry -> {
                quote(key(entry.key()));
                out.append(": ");
                write(entry.value(), depth);
            }
            case Items items when items.isListOrTuple() -> writeAll('[', items.values, ']', depth);
            case Object _ when Py.isText(value) -> quote(Py.text(value));
            default -> out.append(scalar(value));
        }
        Budget.checkLength(out.length());
    }

    private static String scalar(Object value) {
        return switch (value) {
            case None _ -> "null";
            case Double real -> Double.isFinite(real) ? Printer.real(real) : real.toString();
            case BigInteger _, Boolean _ -> value.toString();
            default ->
                throw new Fault("a " + Py.type(value) + " cannot be written as JSON; add | list or | string first");
        };
    }

    private void writeAll(char open, List<?> values, char close, int depth) {
        out.append(open);
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) {
                out.append(indent == null ? ", " : ",");
            }
            newLine(depth + 1);
            write(values.get(i), depth + 1);
        }
        if (!values.isEmpty()) {
            newLine(depth);
        }
        out.append(close);
    }

    private static String escape(char c) {
        return "\\u" + HexFormat.of().toHexDigits(c);
    }

    private void newLine(int depth) {
        if (indent != null) {
            Budget.checkLength(out.length() + (long) indent.length() * depth);
            out.append('\n').repeat(indent, depth);
        }
    }

    private void quote(String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int named = "\"\\\n\r\t\b\f".indexOf(c);
            if (named >= 0) {
                out.append('\\').append("\"\\nrtbf".charAt(named));
            } else if (c < ' ' || c > '~') {
                out.append(escape(c));
            } else {
                out.append(c);
            }
            Budget.checkLength(out.length());
        }
        out.append('"');
    }
}
