package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns templated SQL into text that is safe to run. Data is escaped inside a string or a quoted name; elsewhere it
 * must be a plain token. The result is then read again, to prove that no value moved a quote or a comment.
 */
public final class SqlText {
    private static final String NUMBER = "-?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?";
    // A token that starts with a digit must be a number, since some databases read 1or.1 as three tokens.
    private static final Pattern BARE =
            Pattern.compile("|[A-Za-z_]\\w*+(?:\\.[A-Za-z_]\\w*+)*+|" + NUMBER + "(?:, ?" + NUMBER + ")*+");
    private static final Pattern REST_OF_NAME = Pattern.compile("\\w*");
    private static final Pattern IN_COMMENT = Pattern.compile("[\\w.:+@,=/ -]*");
    private static final Pattern IN_OPAQUE = Pattern.compile("|\\w++(?:[.:+-]\\w++)*+");

    private static final Pattern CHANGES_ESCAPING = Pattern.compile("(?i)sql_mode|standard_conforming_strings");
    private static final Pattern ESCAPED_QUOTE = Pattern.compile("\\\\['\"]");
    private static final Pattern FOREIGN_QUOTING =
            Pattern.compile("(?i)\\$\\w*+\\$|\\bn?q'|'''|\"\"\"|\\[[^]\\[]*['\"]|(?:#|(?<!:)//)[^\\n#/]*['\"]");

    private final Skeleton skeleton;
    private final Dialect dialect;
    private final boolean quotesAreUnclear;
    private final boolean backslashIsUnclear;

    private SqlText(Skeleton skeleton, Dialect dialect) {
        this.skeleton = skeleton;
        this.dialect = dialect;
        String text = skeleton.text();
        backslashIsUnclear = dialect == Dialect.ATHENA
                || dialect == Dialect.OTHER
                || CHANGES_ESCAPING.matcher(text).find();
        quotesAreUnclear = (backslashIsUnclear && ESCAPED_QUOTE.matcher(text).find())
                || (dialect == Dialect.OTHER && FOREIGN_QUOTING.matcher(text).find());
    }

    /**
     * The SQL to send. The author's own text is not changed.
     *
     * @throws TaskFailure if a piece of data stands where it cannot be kept from being read as syntax
     */
    public static String quote(Code sql, Dialect dialect) {
        Skeleton skeleton = Skeleton.of(sql);
        return skeleton.values().isEmpty() ? skeleton.text() : new SqlText(skeleton, dialect).fill();
    }

    /** Joins {@link Code} and the caller's own text. */
    static Code join(Object... parts) {
        return new Code(Stream.of(parts)
                .flatMap(part -> (part instanceof Code code ? code : Code.of(part.toString())).pieces().stream())
                .toList());
    }

    private String fill() {
        String text = skeleton.text();
        String mask = Mask.of(text, dialect);
        StringBuilder sql = new StringBuilder();
        StringBuilder expected = new StringBuilder();
        int from = 0;
        for (String value : skeleton.values()) {
            int hole = text.indexOf(Mask.HOLE, from);
            char place = mask.charAt(hole);
            String written =
                    write(value, quotesAreUnclear ? Mask.OPAQUE : place, hole == 0 ? ' ' : text.charAt(hole - 1));
            sql.append(text, from, hole).append(written);
            expected.append(mask, from, hole)
                    .append(place == Mask.HOLE ? written : String.valueOf(place).repeat(written.length()));
            from = hole + 1;
        }
        String result = sql.append(text, from, text.length()).toString();
        if (!Mask.of(result, dialect).contentEquals(expected.append(mask, from, mask.length()))) {
            throw refusal("would join with the text beside it to start or end a quote or a comment");
        }
        return result;
    }

    private String write(String value, char place, char before) {
        return switch (place) {
            case Mask.STRING -> withClearBackslashes(value, backslashIsUnclear).replace("'", "''");
            case Mask.ESCAPED_STRING ->
                withClearBackslashes(value, backslashIsUnclear)
                        .replace("\\", "\\\\")
                        .replace("'", "''");
            // To MySQL this is a string or a name, as its mode decides.
            case Mask.DOUBLE_QUOTED ->
                withClearBackslashes(value, backslashIsUnclear || dialect == Dialect.MYSQL)
                        .replace("\"", "\"\"");
            case Mask.BACKTICKED ->
                withClearBackslashes(value, backslashIsUnclear).replace("`", "``");
            case Mask.COMMENT -> token(value, IN_COMMENT, "is in a comment");
            case Mask.OPAQUE -> token(value, IN_OPAQUE, "is in a body of code, or among quotes that cannot be escaped");
            default -> bare(value, before);
        };
    }

    private static String bare(String value, char before) {
        if ((before == '_' || Character.isLetter(before))
                && REST_OF_NAME.matcher(value).matches()) {
            return value;
        }
        token(value, BARE, "is outside quotes");
        // A minus sign must not join the operator before it: two make a comment.
        return value.startsWith("-") && before != ' ' && before != '(' ? " " + value : value;
    }

    private static String withClearBackslashes(String value, boolean unclear) {
        if (unclear && value.contains("\\")) {
            throw refusal("holds a backslash, which this database may or may not read as an escape there");
        }
        return value;
    }

    private static String token(String value, Pattern allowed, String where) {
        if (!allowed.matcher(value).matches()) {
            throw refusal(where + ", and is not a plain name or number");
        }
        return value;
    }

    private static TaskFailure refusal(String reason) {
        return new TaskFailure("a value from conf, XCom, an event or parameters " + reason + "; put it in an ordinary"
                + " string in single quotes, or write `| safe` after it if it is trusted to be SQL");
    }
}
