package io.idlewind.operators.bash;

import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The data in a command. While the command is read, each datum is a marker: its number between two NULs. */
final class Data {
    static final char EDGE = '\0';
    static final Pattern MARKER = Pattern.compile("\0(\\d+)\0");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    /** Arithmetic expands the subscript of an array again, however the text got there. */
    private static final Pattern SUBSCRIPT = Pattern.compile("\\w\\[");

    private final List<Datum> all = new ArrayList<>();
    private final Map<String, String> variables = new HashMap<>();
    private boolean evaluates;

    /**
     * The text with a marker for each stretch of data.
     *
     * @param where names a line of it, for a refusal
     */
    String mark(Code code, IntFunction<String> where) {
        StringBuilder source = new StringBuilder();
        StringBuilder adjoining = new StringBuilder();
        List<Code.Piece> pieces = code.pieces().stream()
                .filter(piece -> piece.data() || !piece.text().isEmpty())
                .toList();
        int line = 1;
        for (int i = 0; i < pieces.size(); i++) {
            String text = pieces.get(i).text();
            if (text.indexOf(EDGE) >= 0) {
                throw new TaskFailure(where.apply(line) + " holds a NUL character, which no command can");
            }
            if (!pieces.get(i).data()) {
                source.append(text);
                line += (int) text.chars().filter(c -> c == '\n').count();
                continue;
            }
            adjoining.append(text);
            if (i + 1 == pieces.size() || !pieces.get(i + 1).data()) {
                source.append(EDGE).append(all.size()).append(EDGE);
                all.add(new Datum(adjoining.toString(), where.apply(line)));
                adjoining.setLength(0);
            }
        }
        return source.toString();
    }

    Datum get(String number) {
        return all.get(Integer.parseInt(number));
    }

    List<Datum> in(String text) {
        return MARKER.matcher(text)
                .results()
                .map(marker -> get(marker.group(1)))
                .toList();
    }

    void require(String text, Datum.Admits kind, String place) {
        in(text).forEach(datum -> datum.require(kind, place));
    }

    /** The text is evaluated as arithmetic, and so are the variables that it names. */
    void arithmetic(String text) {
        noteEvaluation();
        require(text, Datum.Admits.NUMBER, "in arithmetic");
        NAME.matcher(text)
                .results()
                .forEach(name -> require(
                        valueOf(name.group()), Datum.Admits.NUMBER, "in a variable that is used in arithmetic"));
    }

    /** The command evaluates something as arithmetic or as a variable's name. */
    void noteEvaluation() {
        evaluates = true;
    }

    /** Remembers the data in a variable, with the start of the text before it, so that its uses can be judged. */
    void assign(String variable, String value) {
        int first = value.indexOf(EDGE);
        if (first >= 0) {
            String markers = MARKER.matcher(variables.getOrDefault(variable, "") + value)
                    .results()
                    .map(marker -> marker.group())
                    .distinct()
                    .collect(Collectors.joining());
            variables.put(variable, value.substring(0, Math.min(first, 200)) + markers);
        }
    }

    /** The data that a variable may hold, or else a reference to it. */
    String valueOf(String variable) {
        return variables.getOrDefault(variable, "${" + variable + "}");
    }

    /** Data can reach arithmetic by ways that are not followed, such as a function's arguments. */
    void refuseSubscripts() {
        for (Datum datum : evaluates ? all : List.<Datum>of()) {
            Matcher subscript = SUBSCRIPT.matcher(datum.text());
            int lastExpansion =
                    Math.max(datum.text().lastIndexOf('$'), datum.text().lastIndexOf('`'));
            if (subscript.find() && subscript.start() < lastExpansion) {
                throw datum.refusal("that looks like name[$…] into a script that evaluates numbers or names");
            }
        }
    }
}
