package io.idlewind.operators.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a script at its semicolons, but not those in quotes, comments, or the body of a trigger or routine. */
final class Statements {
    private static final Pattern TOKEN = Pattern.compile(
            "(?i)[;()]|(?<![\\w.$@])(?:BEGIN|CASE|END(?:\\s++(?:IF|LOOP|WHILE|REPEAT|FOR(?!\\s++EACH)|CASE)\\b)?)(?![\\w$])");
    private static final Pattern HAS_BODY = Pattern.compile(
            "(?i)\\s*+(?:BEGIN\\s++NOT\\s++ATOMIC|(?:CREATE|ALTER)\\b[^(;]*?\\b(?:TRIGGER|PROCEDURE|FUNCTION|EVENT)\\s++[^\\s(])");
    private static final Pattern ENDS_BLOCK = Pattern.compile("(?i)END(?:\\s+CASE)?");

    /** @param code the statement's mask, with comments blanked */
    record Statement(String sql, String code) {
        boolean startsWith(Pattern words) {
            return words.matcher(code.stripLeading()).lookingAt();
        }
    }

    private Statements() {}

    /** Statements that are empty, or only comments, are left out. */
    static List<Statement> split(String script, Dialect dialect) {
        String code = Mask.of(script, dialect).replace(Mask.COMMENT, ' ');
        List<Statement> statements = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (Matcher token = TOKEN.matcher(code); token.find(); ) {
            String text = token.group().toUpperCase(Locale.ROOT);
            if (text.equals(";") && depth == 0) {
                statements.add(new Statement(
                        script.substring(start, token.start()).strip(), code.substring(start, token.start())));
                start = token.end();
            } else if (text.equals("(")
                    || text.equals("CASE")
                    || (text.equals("BEGIN")
                            && HAS_BODY.matcher(code)
                                    .region(start, code.length())
                                    .lookingAt())) {
                depth++;
            } else if (text.equals(")") || ENDS_BLOCK.matcher(text).matches()) {
                depth = Math.max(0, depth - 1);
            }
        }
        statements.add(new Statement(script.substring(start).strip(), code.substring(start)));
        statements.removeIf(statement -> statement.code().isBlank());
        return statements;
    }
}
