package io.idlewind.operators.bash;

import io.idlewind.operators.bash.Datum.Admits;
import io.idlewind.operators.bash.Datum.Quoting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads shell words, following quotes and expansions just far enough to know how each datum is quoted. Each method
 * returns what it read without the quotes, holding the markers of all the data that may end up in it.
 */
abstract class Words {
    static final String SEPARATORS = " \t\n;&|<>()";
    /** Begins a word that stands for a file holding what some commands print. */
    static final String PRINTED = "/dev/fd/ ";

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern PARAMETER =
            Pattern.compile("(?s)([!#]?)(\\w+|[@*#?$!-])(?:\\[(.*?)\\])?(:?[-=+?]|[#%/^,@:]|$)(.*)");
    /** Tokens that stay one ordinary word with no quotes: no option, assignment or keyword. */
    private static final Pattern ORDINARY = Pattern.compile("(?!(?:in|do|esac)$)[\\w./](?:[\\w./:+-]*[\\w/])?");

    final String source;
    final Data data;
    int at;
    int end;
    /** False in text that is read a second time, or where a variable's expansion would not be that text. */
    boolean binding;

    /** Where the last $name ended. A token inline there would lengthen the name. */
    private int nameEnd = -1;

    Words(String source, Data data, boolean binding) {
        this.source = source;
        this.data = data;
        this.binding = binding;
        end = source.length();
    }

    /** Reads commands up to and including a closing parenthesis, and returns the data that they print. */
    abstract String substitution();

    /** Judges text that a shell will read as commands. */
    abstract void reread(String commands, String place);

    boolean sees(String text) {
        return at + text.length() <= end && source.startsWith(text, at);
    }

    boolean seesOneOf(String characters) {
        return at < end && characters.indexOf(source.charAt(at)) >= 0;
    }

    boolean skips(String text) {
        boolean seen = sees(text);
        at += seen ? text.length() : 0;
        return seen;
    }

    /** Gives up at text that is not understood: all that follows may hold only numbers. */
    void lose(int from, String what) {
        data.require(source.substring(from), Admits.NUMBER, "after " + what);
        at = end;
    }

    void comment() {
        int start = at;
        while (at < end && !sees("\n")) {
            at++;
        }
        bindAll(source.substring(start, at), Quoting.COMMENT);
    }

    void bindAll(String text, Quoting quoting) {
        if (binding) {
            data.in(text).forEach(datum -> datum.bind(quoting));
        }
    }

    /** One word. In a test, where a token could be an operator or a pattern, nothing goes inline. */
    String word(boolean inTest) {
        StringBuilder word = new StringBuilder();
        boolean inBraces = false;
        boolean special = inTest;
        while (at < end) {
            char last = word.isEmpty() ? ' ' : source.charAt(at - 1);
            if (seesOneOf("\0")) {
                boolean afterName = at == nameEnd;
                String marker = marker();
                Datum datum = data.in(marker).getFirst();
                // A number may bound a range, as in {1..3}; before < or > it would name a file descriptor.
                boolean inline = inBraces
                        ? datum.is(Admits.NUMBER)
                        : ORDINARY.matcher(datum.text()).matches() && datum.is(Admits.TOKEN);
                if (!inline || special || afterName || seesOneOf("<>([")) {
                    bindAll(marker, Quoting.BARE);
                }
                word.append(marker);
            } else if (skips("<(") || skips(">(")) {
                word.append(PRINTED).append(substitution());
            } else if (last == '=' && !inTest && skips("(")) {
                word.append(array());
            } else if ("?*+@!".indexOf(last) >= 0 && !inTest && skips("(")) {
                String pattern = enclosed('(', ')');
                data.require(pattern, Admits.NUMBER, "in an extended pattern");
                word.append(pattern);
            } else if (seesOneOf("[") && NAME.matcher(word).matches() && assignsElement()) {
                at++;
                data.arithmetic(enclosed('[', ']'));
            } else if (seesOneOf(SEPARATORS)) {
                break;
            } else {
                inBraces = seesOneOf("{") || (inBraces && !seesOneOf("}"));
                special = seesOneOf("[~") || (special && (inTest || !seesOneOf("/")));
                word.append(quotedOrPlain());
            }
        }
        return word.toString();
    }

    private boolean assignsElement() {
        int close = at;
        for (int depth = 0; close < end && source.charAt(close) != '\n'; close++) {
            depth += source.charAt(close) == '[' ? 1 : source.charAt(close) == ']' ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        return source.startsWith("]=", close) || source.startsWith("]+=", close);
    }

    private String array() {
        StringBuilder items = new StringBuilder();
        while (at < end && !skips(")")) {
            if (sees("#")) {
                comment();
            } else if (seesOneOf(SEPARATORS)) {
                at++;
            } else if (sees("[") && assignsElement()) {
                at++;
                data.arithmetic(enclosed('[', ']'));
            } else {
                items.append(word(false)).append(' ');
            }
        }
        return items.toString();
    }

    /** Reads up to the closing bracket. Data in there is not bound, so the caller says what it may be. */
    String enclosed(char open, char close) {
        StringBuilder text = new StringBuilder();
        boolean outer = binding;
        for (int depth = 1; at < end; ) {
            char c = source.charAt(at);
            depth += c == close ? -1 : c == open ? 1 : 0;
            if (depth == 0) {
                at++;
                break;
            }
            binding = outer && sees("$(");
            text.append(c == Data.EDGE ? marker() : quotedOrPlain());
        }
        binding = outer;
        return text.toString();
    }

    /** Reads on from just inside a double parenthesis. */
    void arithmetic() {
        data.arithmetic(enclosed('(', ')'));
        if (!skips(")")) {
            lose(at, "a (( that is not arithmetic");
        }
    }

    private String quotedOrPlain() {
        if (skips("'")) {
            return singleQuoted(Quoting.SINGLE);
        }
        if (skips("$'")) {
            return singleQuoted(Quoting.DOLLAR_SINGLE);
        }
        if (skips("\"") || skips("$\"")) {
            return expanded(Quoting.DOUBLE);
        }
        return sees("\\") ? escape() : expansionOrPlain();
    }

    private String singleQuoted(Quoting quoting) {
        StringBuilder text = new StringBuilder();
        while (at < end && !skips("'")) {
            if (seesOneOf("\0")) {
                // After an escape such as \x4, a token would add digits to it.
                text.append(quoted(quoting, quoting == Quoting.SINGLE));
            } else if (quoting == Quoting.DOLLAR_SINGLE && sees("\\")) {
                String escaped = escape();
                text.append(escaped.equals("n") ? "\n" : escaped);
            } else {
                text.append(source.charAt(at++));
            }
        }
        return text.toString();
    }

    /** The inside of double quotes, or the body of a here-document up to {@link #end}. */
    String expanded(Quoting quoting) {
        StringBuilder text = new StringBuilder();
        while (at < end && !(quoting == Quoting.DOUBLE && skips("\""))) {
            if (seesOneOf("\0")) {
                // In a here-document, a token could be the line that ends it.
                text.append(quoted(quoting, quoting == Quoting.DOUBLE));
            } else if (sees("\\")) {
                String escaped = escape();
                text.append("$`\"\\".contains(escaped) ? escaped : "\\" + escaped);
            } else {
                text.append(expansionOrPlain());
            }
        }
        return text.toString();
    }

    private String quoted(Quoting quoting, boolean tokensInline) {
        boolean afterName = at == nameEnd;
        String marker = marker();
        if (!tokensInline || afterName || !data.in(marker).getFirst().is(Admits.TOKEN)) {
            bindAll(marker, quoting);
        }
        return marker;
    }

    private String marker() {
        int start = at;
        at = source.indexOf(Data.EDGE, at + 1) + 1;
        return source.substring(start, at);
    }

    private void refuseNext(String place) {
        if (seesOneOf("\0")) {
            data.require(marker(), Admits.NOTHING, place);
        }
    }

    private String escape() {
        at++;
        refuseNext("right after a backslash");
        return at == end || skips("\n") ? "" : String.valueOf(source.charAt(at++));
    }

    private String expansionOrPlain() {
        if (skips("`")) {
            return backticks();
        }
        if (!skips("$")) {
            return String.valueOf(source.charAt(at++));
        }
        if (skips("((")) {
            arithmetic();
            return "0";
        }
        if (skips("[")) {
            data.arithmetic(enclosed('[', ']'));
            return "0";
        }
        if (skips("(")) {
            return substitution();
        }
        if (skips("{")) {
            return parameter(enclosed('}', '}'));
        }
        refuseNext("right after a $");
        Matcher name = NAME.matcher(source).region(at, end);
        if (!name.lookingAt()) {
            return skips("$") ? "$$" : "$";
        }
        at = name.end();
        nameEnd = at;
        if (!binding) {
            refuseNext("right after the name of a variable that has no braces");
        }
        return data.valueOf(name.group());
    }

    private String parameter(String inside) {
        Matcher parts = PARAMETER.matcher(inside);
        if (!parts.matches()) {
            data.require(inside, Admits.NUMBER, "in the name of a variable");
            return "_";
        }
        String value = data.valueOf(parts.group(2));
        String operator = parts.group(4);
        String operand = parts.group(5);
        if (parts.group(3) != null && !parts.group(3).matches("[@*]|\\d+")) {
            data.arithmetic(parts.group(3));
        }
        if (parts.group(1).equals("!") || (operator.equals("@") && operand.equals("P"))) {
            data.noteEvaluation();
            data.require(value, Admits.NAME, "in a variable that is expanded twice");
        }
        if (operator.equals(":")) {
            data.arithmetic(operand);
            return value;
        }
        data.in(operand).stream()
                .filter(datum -> !datum.isBound())
                .forEach(datum -> datum.require(operator.matches("[/@]") ? Admits.NAME : Admits.TOKEN, "inside ${…}"));
        if (parts.group(1).equals("#")) {
            return "0";
        }
        return operator.matches(":?[-=+]") ? operand + value : value + operand;
    }

    private String backticks() {
        StringBuilder commands = new StringBuilder();
        while (at < end && !skips("`")) {
            if (sees("\\")) {
                String escaped = escape();
                commands.append("$`\\".contains(escaped) ? escaped : "\\" + escaped);
            } else {
                commands.append(source.charAt(at++));
            }
        }
        reread(commands.toString(), "between backticks, unlike in $(…)");
        return "_";
    }
}
