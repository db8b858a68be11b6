package io.idlewind.engine.template;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a template so that Jinjava's scanner divides it where Jinja2 would. Left alone, the scanner ends an
 * expression inside a nested dict, and trims whitespace and reads comments and raw blocks by other rules.
 */
final class Source {
    static final String LITERALLY = "put text that is not Jinja between {% raw %} and {% endraw %}";

    private static final Pattern OPEN = Pattern.compile("\\{([{%#])([-+]?)");
    private static final Pattern RAW = Pattern.compile("\\s*raw\\s*(-?)%}");
    private static final Pattern END_RAW = Pattern.compile("\\{%([-+]?)\\s*endraw\\s*([-+]?)%}");
    private static final Pattern TAG_NAME = Pattern.compile("\\s*+(\\w*)");

    private final String text;
    private final StringBuilder out = new StringBuilder();
    private int at;
    private boolean trimsNext;
    private int droppedLines;

    private Source(String text) {
        this.text = text;
    }

    static String forJinjava(String text) {
        return new Source(text).rewrite();
    }

    private String rewrite() {
        Matcher open = OPEN.matcher(text);
        while (open.find(at)) {
            literal(open.start(), open.group(2));
            at = open.end();
            try {
                delimited(open.group(1));
            } catch (Fault fault) {
                throw fault.at("line " + (1 + lines(0, open.start())));
            }
        }
        literal(text.length(), "");
        return out.toString();
    }

    private void delimited(String kind) {
        Matcher raw = kind.equals("%") ? RAW.matcher(text).region(at, text.length()) : null;
        if (kind.equals("#")) {
            int end = text.indexOf("#}", at);
            if (end < 0) {
                throw new Fault("{# starts a comment that is not closed; add #}, or " + LITERALLY);
            }
            trimsNext = end > at && text.charAt(end - 1) == '-';
            droppedLines += lines(at, end);
            at = end + 2;
        } else if (raw != null && raw.lookingAt()) {
            Matcher end = END_RAW.matcher(text);
            if (!end.find(raw.end())) {
                throw new Fault("{% raw %} is not closed; add {% endraw %}");
            }
            at = raw.end();
            trimsNext = raw.group(1).equals("-");
            literal(end.start(), end.group(1));
            trimsNext = end.group(2).equals("-");
            at = end.end();
        } else {
            code(kind.equals("%"));
        }
    }

    private void code(boolean tag) {
        String close = tag ? "%}" : "}}";
        out.append(tag ? "{% " : "{{ ").repeat("\n", droppedLines);
        droppedLines = 0;
        if (tag) {
            Matcher name = TAG_NAME.matcher(text).region(at, text.length());
            Tags.check(name.lookingAt() ? name.group(1) : "");
        }
        int depth = 0;
        while (depth > 0 || !closesHere(close)) {
            if (at == text.length() || depth < 0) {
                throw new Fault((tag ? "{%" : "{{") + " or a bracket in it is not closed; add what is missing, or "
                        + LITERALLY);
            }
            char c = text.charAt(at);
            switch (c) {
                case '(', '[', '{' -> depth++;
                case ')', ']', '}' -> depth--;
                default -> {}
            }
            if (c == '\'' || c == '"') {
                int end = Quoted.end(text, at);
                out.append(text, at, end);
                at = end;
            } else {
                out.append(c);
                at++;
            }
            if (c == '{' || c == '}' || c == '%' || c == '\\') {
                out.append(' ');
            }
        }
        trimsNext = text.charAt(at) == '-';
        at = text.indexOf(close, at) + 2;
        out.append(' ').append(close);
    }

    private boolean closesHere(String close) {
        char c = at < text.length() ? text.charAt(at) : ' ';
        boolean controlled = c == '-' || (c == '+' && close.equals("%}"));
        return (controlled || c == close.charAt(0)) && text.startsWith(close, controlled ? at + 1 : at);
    }

    private void literal(int end, String controlAfter) {
        String whole = text.substring(at, end);
        String started = trimsNext ? Py.SPACE.trimLeadingFrom(whole) : whole;
        String kept = controlAfter.equals("-") ? Py.SPACE.trimTrailingFrom(started) : started;
        if (kept.length() < whole.length()) {
            droppedLines += lines(at, end) - CharMatcher.is('\n').countIn(kept);
        }
        // A brace that could join what follows it into a delimiter is printed by an expression.
        for (int i = 0; i < kept.length(); i++) {
            if (kept.charAt(i) == '{' && (i + 1 == kept.length() || "{%#".indexOf(kept.charAt(i + 1)) >= 0)) {
                out.append("{{ '{' }}");
            } else {
                out.append(kept.charAt(i));
            }
        }
    }

    private int lines(int from, int to) {
        return CharMatcher.is('\n').countIn(text.substring(from, to));
    }
}
