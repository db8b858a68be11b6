package io.idlewind.engine.template;

import java.util.ArrayList;
import java.util.List;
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
    private static final Pattern TOKEN = Pattern.compile(
            "(?<real>(?<!\\.)\\d++(?:_\\d++)*+(?:(?:\\.\\d++(?:_\\d++)*+)?[eE][+-]?\\d++|\\.\\d++(?:_\\d++)*+))"
                    + "|(?<integer>0[xX](?:_?\\p{XDigit})++|0[oO](?:_?[0-7])++|0[bB](?:_?[01])++|[1-9](?:_?\\d)*+|0(?:_?0)*+)"
                    + "|(?<name>[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+)"
                    + "|//|\\*\\*|[=!<>]=|[-+*/%~\\[\\](){}<>=.:|,]");

    private final List<Token> tokens = new ArrayList<>();
    private int position;

    Lexer(String source) {
        Matcher found = TOKEN.matcher(source).useTransparentBounds(true);
        int at = 0;
        while (at < source.length()) {
            char first = source.charAt(at);
            if (Py.SPACE.matches(first)) {
                at++;
            } else if (first == '\'' || first == '"') {
                int end = Quoted.end(source, at);
                tokens.add(new Token(
                        Kind.LITERAL, source.substring(at, end), Quoted.unescape(source.substring(at + 1, end - 1))));
                at = end;
            } else if (found.region(at, source.length()).lookingAt()) {
                tokens.add(token(found));
                at = found.end();
            } else {
                throw new Fault("unexpected '" + Character.toString(source.codePointAt(at)) + "'; " + Source.LITERALLY);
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

    /** Whether these words or symbols come next. */
    boolean at(String... texts) {
        for (int i = 0; i < texts.length; i++) {
            if (!peek(i).text().equals(texts[i])) {
                return false;
            }
        }
        return true;
    }

    boolean skip(String... texts) {
        boolean there = at(texts);
        position += there ? texts.length : 0;
        return there;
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

    private static Token token(Matcher found) {
        String text = found.group();
        if (found.group("real") == null && found.group("integer") == null) {
            return new Token(found.group("name") != null ? Kind.NAME : Kind.SYMBOL, text, text);
        }
        Object number = found.group("real") != null ? Numbers.parseReal(text) : Numbers.parseInteger(text, 0);
        if (number == null) {
            throw new Fault("a number has too many digits; put it in quotes");
        }
        return new Token(Kind.LITERAL, text, number);
    }
}
