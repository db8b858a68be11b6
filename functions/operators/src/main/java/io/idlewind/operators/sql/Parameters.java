package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import io.idlewind.operators.http.JsonValues;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts a task's {@code parameters} into its SQL as literals, as Python's PostgreSQL and MySQL drivers do. So they work
 * where JDBC's would not: in DDL, in {@code SET}, after {@code INTERVAL}, and as a list after {@code IN}.
 */
final class Parameters {
    private static final String PYTHON = "\\x00|%%|%s|%\\((?<key>[^)\\x00]++)\\)s";
    private static final Pattern PYTHON_STYLES = Pattern.compile(PYTHON);
    private static final Pattern ALL_STYLES = Pattern.compile(PYTHON + "|\\?|(?<![:\\w]):(?<name>[A-Za-z_]\\w*+)");
    private static final Pattern ENDS_WITH_IN = Pattern.compile("(?i)\\bIN\\s*$");

    private final Object parameters;
    private final Dialect dialect;
    private final boolean pythonOnly;
    private final List<Code.Piece> pieces = new ArrayList<>();
    private int used;

    private Parameters(Object parameters, Dialect dialect) {
        this.parameters = parameters instanceof Map || parameters instanceof List ? parameters : List.of(parameters);
        this.dialect = dialect;
        // To these, ? and : are operators.
        pythonOnly = dialect.isPostgres() || dialect.isMySql();
    }

    /** @param parameters a map for {@code %(name)s}, or a list for {@code %s}. With none, the SQL is left alone. */
    static Code apply(Code sql, @Nullable Object parameters, Dialect dialect) {
        if (parameters == null || parameters.equals(Map.of()) || parameters.equals(List.of())) {
            return sql;
        }
        return new Parameters(parameters, dialect).fill(Skeleton.of(sql));
    }

    private Code fill(Skeleton skeleton) {
        String text = skeleton.text();
        String mask = Mask.of(text, dialect);
        Iterator<String> data = skeleton.values().iterator();
        int from = 0;
        for (Matcher found = (pythonOnly ? PYTHON_STYLES : ALL_STYLES).matcher(text);
                found.find();
                from = found.end()) {
            String before = text.substring(from, found.start());
            char place = mask.charAt(found.start());
            write(before);
            if (found.group().charAt(0) == Mask.HOLE) {
                writeData(data.next());
            } else if (found.group().equals("%%")) {
                write(pythonOnly ? "%" : "%%");
            } else if (Mask.isCode(place)) {
                literal(valueOf(found), ENDS_WITH_IN.matcher(before).find());
            } else if (found.group("key") != null && place != Mask.COMMENT) {
                throw new TaskFailure(
                        "the placeholder " + found.group() + " is inside quotes; a parameter brings its own");
            } else {
                write(found.group());
            }
        }
        if (parameters instanceof List<?> list && used < list.size()) {
            throw new TaskFailure("parameters has " + list.size() + " values, but the SQL has " + used
                    + " placeholders outside quotes; write %s for each");
        }
        write(text.substring(from));
        return new Code(pieces);
    }

    private @Nullable Object valueOf(Matcher placeholder) {
        String name =
                placeholder.group("key") != null || pythonOnly ? placeholder.group("key") : placeholder.group("name");
        if (name != null && parameters instanceof Map<?, ?> map && map.containsKey(name)) {
            return map.get(name);
        }
        if (name == null && parameters instanceof List<?> list && used < list.size()) {
            return list.get(used++);
        }
        throw new TaskFailure("parameters has no value for the placeholder " + placeholder.group()
                + "; give a map for %(name)s, or a list with a value for each %s");
    }

    private void literal(@Nullable Object value, boolean afterIn) {
        switch (value) {
            case null -> write("NULL");
            case Boolean truth -> write(truth ? "TRUE" : "FALSE");
            case Number number -> writeData(number.toString());
            case List<?> items -> list(items, dialect.isPostgres() && !afterIn);
            default -> {
                write("'");
                writeData(value instanceof Map ? JsonValues.write(value) : value.toString());
                write("'");
            }
        }
    }

    private void list(List<?> items, boolean asArray) {
        if (asArray && items.isEmpty()) {
            write("'{}'");
            return;
        }
        write(asArray ? "ARRAY[" : "(");
        for (int i = 0; i < items.size(); i++) {
            write(i == 0 ? "" : ", ");
            literal(items.get(i), !asArray);
        }
        write(asArray ? "]" : ")");
    }

    private void write(String text) {
        pieces.add(new Code.Piece(text, false));
    }

    private void writeData(String text) {
        pieces.add(new Code.Piece(text, true));
    }
}
