package io.idlewind.operators.sql;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the strings, quoted names and comments in SQL. The result has the text's length: code and quote marks stay as
 * they are, and every other character becomes a marker of where it stands, so a regular expression sees only code.
 */
final class Mask {
    /** Stands in SQL for a value that is not there yet. It reads as a letter. */
    static final char HOLE = '\0';

    static final char STRING = '\1';
    /** A string in which a backslash escapes. */
    static final char ESCAPED_STRING = '\2';

    static final char DOUBLE_QUOTED = '\3';
    static final char BACKTICKED = '\4';
    static final char COMMENT = '\5';
    /** Text that is run as code later, such as a function's body, or that has no way to quote. */
    static final char OPAQUE = '\6';

    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)?\\$");
    private static final Set<String> WORDS_BEFORE_CODE =
            Set.of("as", "immediate", "execute", "exec", "sp_executesql", "program", "unload");
    private static final Set<String> STATEMENTS_OF_CODE = Set.of("do", "prepare");

    private final String sql;
    private final Dialect dialect;
    private final char[] mask;
    private int at;
    private String firstWord = "";
    private String lastWord = "";
    // PostgreSQL reads a string that follows E'…' on a new line as more of the same.
    private boolean afterEscapedString;

    private Mask(String sql, Dialect dialect) {
        this.sql = sql;
        this.dialect = dialect;
        mask = sql.toCharArray();
    }

    static String of(String sql, Dialect dialect) {
        Mask lexer = new Mask(sql, dialect);
        while (lexer.at < sql.length()) {
            lexer.step();
        }
        return new String(lexer.mask);
    }

    /** Whether a character of a mask is code rather than a marker. */
    static boolean isCode(char masked) {
        return masked == HOLE || masked > OPAQUE;
    }

    private void step() {
        char next = sql.charAt(at);
        if (startsLineComment()) {
            lineComment();
        } else if (sql.startsWith("/*", at)) {
            blockComment();
        } else if (Character.isWhitespace(next) || next == '(') {
            at++;
        } else if (isLetter(next)) {
            word();
        } else {
            symbol(next);
        }
    }

    private void symbol(char next) {
        Matcher tag =
                next == '$' && dialect.isPostgres() ? DOLLAR_TAG.matcher(sql).region(at, sql.length()) : null;
        if (next == '\'') {
            string(afterEscapedString);
            return;
        }
        if (next == '"') {
            quoted(runsAsCode() && dialect.isMySql() ? OPAQUE : DOUBLE_QUOTED, dialect == Dialect.MYSQL);
        } else if (next == '`' && !dialect.isPostgres()) {
            quoted(BACKTICKED, false);
        } else if (next == '[' && dialect == Dialect.SQLITE) {
            fill(after("]", at), OPAQUE);
        } else if (tag != null && tag.lookingAt()) {
            fill(after(tag.group(), tag.end()), OPAQUE);
        } else {
            firstWord = next == ';' ? "" : firstWord;
            mask[at++] = isCode(next) ? next : ' ';
        }
        lastWord = "";
        afterEscapedString = false;
    }

    private void word() {
        int start = at;
        while (isLetter(peek(at)) || Character.isDigit(peek(at)) || peek(at) == '$') {
            at++;
        }
        String word = sql.substring(start, at).toLowerCase(Locale.ROOT);
        afterEscapedString = false;
        if (peek(at) == '\'' && (word.equals("n") || (word.equals("e") && dialect.isPostgres()))) {
            string(word.equals("e"));
        } else if (peek(at) == '\'' && (word.equals("x") || word.equals("b"))) {
            quoted(OPAQUE, false);
        } else if (word.equals("u") && (sql.startsWith("&'", at) || sql.startsWith("&\"", at)) && !dialect.isMySql()) {
            at++;
            quoted(OPAQUE, false);
        } else {
            firstWord = firstWord.isEmpty() ? word : firstWord;
            lastWord = word;
        }
    }

    private void string(boolean prefixedWithE) {
        boolean escapes = prefixedWithE || dialect.hasBackslashEscapes();
        quoted(runsAsCode() ? OPAQUE : escapes ? ESCAPED_STRING : STRING, escapes);
        afterEscapedString = prefixedWithE;
    }

    private boolean runsAsCode() {
        return WORDS_BEFORE_CODE.contains(lastWord) || STATEMENTS_OF_CODE.contains(firstWord);
    }

    private void quoted(char marker, boolean escapes) {
        char quote = sql.charAt(at++);
        while (at < sql.length()) {
            char next = sql.charAt(at);
            if (next == quote && peek(at + 1) != quote) {
                at++;
                return;
            }
            boolean escape = escapes && next == '\\';
            // What a backslash escapes is no longer the character that was written.
            char kind = escape && peek(at + 1) != '\\' ? OPAQUE : marker;
            fill(Math.min(at + (escape || next == quote ? 2 : 1), sql.length()), kind);
        }
    }

    private boolean startsLineComment() {
        return dialect.isMySql()
                ? sql.charAt(at) == '#' || (sql.startsWith("--", at) && (peek(at + 2) <= ' ' && peek(at + 2) != HOLE))
                : sql.startsWith("--", at);
    }

    private void lineComment() {
        boolean returnEnds = !dialect.isMySql() && dialect != Dialect.SQLITE;
        int end = at;
        while (end < sql.length() && peek(end) != '\n' && !(returnEnds && peek(end) == '\r')) {
            end++;
        }
        fill(end, COMMENT);
    }

    private void blockComment() {
        int end = at + 2;
        for (int depth = 1; depth > 0 && end < sql.length(); end++) {
            if (sql.startsWith("*/", end)) {
                depth--;
                end++;
            } else if (dialect.isPostgres() && sql.startsWith("/*", end)) {
                depth++;
                end++;
            }
        }
        boolean executed = dialect.isMySql() && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at));
        fill(end, executed ? OPAQUE : COMMENT);
    }

    private int after(String closer, int from) {
        int found = sql.indexOf(closer, from);
        return found < 0 ? sql.length() : found + closer.length();
    }

    private void fill(int end, char marker) {
        Arrays.fill(mask, at, end, marker);
        at = end;
    }

    private char peek(int index) {
        return index < sql.length() ? sql.charAt(index) : ' ';
    }

    private static boolean isLetter(char c) {
        return c == '_' || c == HOLE || c > 127 || Character.isLetter(c);
    }
}
