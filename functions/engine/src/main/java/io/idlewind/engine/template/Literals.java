package io.idlewind.engine.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code literal_eval}, by which native rendering turns text such as {@code [1, 'a']} into a value. */
final class Literals {
    private static final int MAX_DEPTH = 200;
    private static final Pattern NUMBER =
            Pattern.compile("0[xXoObB]\\w++|(?:\\d[\\d_]*+\\.?[\\d_]*+|\\.\\d[\\d_]*+)(?:[eE][+-]?[\\d_]++)?");
    private static final Pattern QUOTE = Pattern.compile("([rRuU]?)('''|\"\"\"|'|\")");
    private static final Pattern BLANK_LINES = Pattern.compile("(?:[ \\t]*+(?:#[^\\n]*+)?\\n)*+");

    private final String text;
    private int at;
    private int depth;

    private static final class NotALiteral extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NotALiteral() {
            super(null, null, false, false);
        }
    }

    private Literals(String text) {
        this.text = text;
    }

    /** The value that a string spells, if it spells one. Anything else stays as it is. */
    static Object typed(Object value) {
        if (!Py.isText(value)) {
            return value;
        }
        Literals reader = new Literals(Py.text(value));
        try {
            return Data.markIf(Data.isIn(value), reader.whole());
        } catch (NotALiteral plainText) {
            return value;
        }
    }

    private Object whole() {
        match(BLANK_LINES);
        require(!text.startsWith(" ", at) && !text.startsWith("\t", at));
        Object value = tuple("");
        depth++;
        skipSpace();
        require(at == text.length());
        return value;
    }

    private Object tuple(String close) {
        Object first = value();
        if (!skip(",")) {
            return first;
        }
        List<Object> elements = elements(close);
        elements.add(0, first);
        return new Items(Items.Kind.TUPLE, elements);
    }

    private List<Object> elements(String close) {
        List<Object> elements = new ArrayList<>();
        while (!closes(close)) {
            Budget.items(1);
            elements.add(value());
            require(closes(close) || skip(","));
        }
        return elements;
    }

    private Object value() {
        if (skip("-")) {
            return Operators.sign(true, number());
        } else if (skip("+")) {
            return number();
        } else if (skip("True")) {
            return true;
        } else if (skip("False")) {
            return false;
        } else if (skip("None")) {
            return None.NONE;
        } else if (skip("[")) {
            return inside("]", () -> Items.list(elements("]")));
        } else if (skip("(")) {
            return inside(")", () -> closes(")") ? Items.tuple() : tuple(")"));
        } else if (skip("{")) {
            return inside("}", this::dict);
        }
        Matcher quote = match(QUOTE);
        return quote == null ? number() : strings(quote);
    }

    private Object inside(String close, Supplier<Object> contents) {
        depth++;
        require(depth <= MAX_DEPTH);
        Object value = contents.get();
        require(skip(close));
        depth--;
        return value;
    }

    private Dict dict() {
        Dict dict = new Dict();
        while (!closes("}")) {
            Object key = value();
            require(skip(":"));
            dict.put(key, value());
            require(closes("}") || skip(","));
        }
        return dict;
    }

    private Object number() {
        skipSpace();
        Matcher found = match(NUMBER);
        String written = found == null ? "" : found.group();
        Object number =
                written.matches("0[xXoObB].*|[\\d_]*") ? Numbers.parseInteger(written, 0) : Numbers.parseReal(written);
        require(number != null);
        return requireNonNull(number);
    }

    private String strings(Matcher first) {
        StringBuilder joined = new StringBuilder();
        for (Matcher open = first; open != null; open = match(QUOTE)) {
            String quote = open.group(2);
            int start = at;
            while (!text.startsWith(quote, at)) {
                require(at < text.length() && (quote.length() > 1 || text.charAt(at) != '\n'));
                at += text.charAt(at) == '\\' ? 2 : 1;
            }
            String body = text.substring(start, at);
            joined.append(open.group(1).equalsIgnoreCase("r") ? body : unescape(body));
            at += quote.length();
            skipSpace();
        }
        return joined.toString();
    }

    private static String unescape(String body) {
        try {
            return Quoted.unescape(body);
        } catch (Fault badEscape) {
            throw new NotALiteral();
        }
    }

    private @Nullable Matcher match(Pattern pattern) {
        Matcher found = pattern.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            return null;
        }
        at = found.end();
        return found;
    }

    private boolean closes(String close) {
        skipSpace();
        return close.isEmpty() ? at == text.length() || text.charAt(at) == '\n' : text.startsWith(close, at);
    }

    private boolean skip(String word) {
        skipSpace();
        boolean there = text.startsWith(word, at);
        at += there ? word.length() : 0;
        return there;
    }

    /** Passes blanks and comments, and line ends too inside brackets. */
    private void skipSpace() {
        while (at < text.length() && (depth > 0 ? " \t\r\n#" : " \t#").indexOf(text.charAt(at)) >= 0) {
            int end = text.charAt(at) == '#' ? text.indexOf('\n', at) : at + 1;
            at = end < 0 ? text.length() : end;
        }
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new NotALiteral();
        }
    }
}
