package io.idlewind.engine.template;

import com.google.common.base.Verify;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens inside one pair of delimiters, with a cursor. */
final class Lexer {
    enum Kind {
        NAME,
        LITERAL,
        SYMBOL,
        END
    }

    /** A literal's value is its string or number; that of any other token is its text. */
    record Token(Kind kind, String text, Object value) {}

    private static final Token END = new Token(Kind.END, "", "");
    private static final Pattern NUMBER = Pattern.compile(
            "((?<!\\.)\\d++(?:_\\d++)*+(?:(?:\\.\\d++(?:_\\d++)*+)?[eE][+-]?\\d++|\\.\\d++(?:_\\d++)*+))"
                    + "|0[xX](?:_?\\p{XDigit})++|0[oO](?:_?[0-7])++|0[bB](?:_?[01])++|[1-9](?:_?\\d)*+|0(?:_?0)*+");
    private static final String SYMBOLS = "-+*/%~[](){}<>=.:|,";
    private static final Set<String> DOUBLE_SYMBOLS = Set.of("//", "**", "==", "!=", "<=", ">=");

    private final List<Token> tokens = new ArrayList<>();
    private int position;

    Lexer(String source) {
        int at = 0;
        while (at < source.length()) {
            if (Py.SPACE.matches(source.charAt(at))) {
                at++;
            } else {
                Token token = read(source, at);
                tokens.add(token);
                at += token.text().length();
            }
        }
    }

    Token peek(int ahead) {
        return position + ahead < tokens.size() ? tokens.get(position + ahead) : END;
    }

    Token next() {
        Token token = peek(0);
        position++;
        return token;
    }

    boolean atEnd() {
        return peek(0).kind() == Kind.END;
    }

    /** Whether this word or symbol comes next. */
    boolean at(String text) {
        return peek(0).text().equals(text);
    }

    boolean at(String first, String second) {
        return at(first) && peek(1).text().equals(second);
    }

    boolean skip(String text) {
        boolean there = at(text);
        position += there ? 1 : 0;
        return there;
    }

    boolean skip(String first, String second) {
        return at(first, second) && skip(first) && skip(second);
    }

    void expect(String text) {
        if (!skip(text)) {
            throw unexpected("'" + text + "'");
        }
    }

    String name() {
        if (peek(0).kind() != Kind.NAME) {
            throw unexpected("a name");
        }
        return next().text();
    }

    void expectEnd() {
        if (!atEnd()) {
            throw unexpected("the end");
        }
    }

    Fault unexpected(String wanted) {
        return new Fault("expected " + wanted + (atEnd() ? " before the end" : ", not " + peek(0).text())
                + "; correct the Jinja, or " + Source.LITERALLY);
    }

    private static Token read(String source, int at) {
        int first = source.codePointAt(at);
        if (first == '\'' || first == '"') {
            String quoted = source.substring(at, Quoted.end(source, at));
            return new Token(Kind.LITERAL, quoted, Quoted.unescape(quoted.substring(1, quoted.length() - 1)));
        } else if (first >= '0' && first <= '9') {
            return number(NUMBER.matcher(source).useTransparentBounds(true).region(at, source.length()));
        } else if (first == '_' || Character.isLetter(first)) {
            int end = at;
            while (end < source.length() && continuesName(source.codePointAt(end))) {
                end += Character.charCount(source.codePointAt(end));
            }
            String name = source.substring(at, end);
            return new Token(Kind.NAME, name, name);
        }
        String pair = source.substring(at, Math.min(at + 2, source.length()));
        String symbol = DOUBLE_SYMBOLS.contains(pair) ? pair : Character.toString(first);
        if (!DOUBLE_SYMBOLS.contains(symbol) && !SYMBOLS.contains(symbol)) {
            throw new Fault("unexpected '" + symbol + "'; " + Source.LITERALLY);
        }
        return new Token(Kind.SYMBOL, symbol, symbol);
    }

    private static boolean continuesName(int c) {
        return Character.isLetter(c) || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
    }

    private static Token number(Matcher found) {
        Verify.verify(found.lookingAt(), "any digit starts a number");
        String text = found.group();
        Object number = found.group(1) != null ? Numbers.parseReal(text) : Numbers.parseInteger(text, 0);
        if (number == null) {
            throw new Fault("a number has too many digits; put it in quotes");
        }
        return new Token(Kind.LITERAL, text, number);
    }
}
