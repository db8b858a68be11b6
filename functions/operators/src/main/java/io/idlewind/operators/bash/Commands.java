package io.idlewind.operators.bash;

import com.google.common.base.CharMatcher;
import io.idlewind.operators.bash.Datum.Admits;
import io.idlewind.operators.bash.Datum.Quoting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Splits shell text into simple commands and here-documents, and has {@link Programs} judge each. It is no parser: it
 * builds no tree and leaves syntax errors to bash.
 */
final class Commands extends Words {
    private static final int REREADINGS = 8;
    private static final Set<String> OPENING =
            Set.of("!", "{", "if", "then", "elif", "else", "while", "until", "do", "time", "coproc");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_][\\w\0]*)\\+?=(.*)");

    /** A command's words after its assignments, the text given as its input, and the command piped into it. */
    record Simple(
            List<String> words,
            List<String> input,
            @Nullable Simple piped) {
        Simple(@Nullable Simple piped) {
            this(new ArrayList<>(), new ArrayList<>(), piped);
        }

        String name() {
            return words.isEmpty() ? "" : words.getFirst();
        }

        /** What it prints, if it only prints its arguments. */
        String echoed() {
            return Set.of("echo", "printf").contains(name())
                    ? words.stream()
                            .skip(1)
                            .dropWhile(word -> word.matches("-[neE]+|%s(\\\\n)?"))
                            .collect(Collectors.joining(" "))
                    : "";
        }
    }

    private record HereDocument(Simple command, String delimiter, int from, int to, boolean stripsTabs) {}

    private record Edit(int to, String text) {}

    private final int depth;
    private final List<Simple> commands = new ArrayList<>();
    private final Deque<HereDocument> awaited = new ArrayDeque<>();
    private final Map<Integer, Edit> edits = new TreeMap<>();

    private Commands(String source, Data data, int depth) {
        super(source, data, depth == 0);
        this.depth = depth;
    }

    /** Binds or refuses each datum, and returns the source with its here-documents able to expand variables. */
    static String read(String source, Data data) {
        Commands reader = new Commands(source, data, 0);
        reader.readAll();
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Integer, Edit> edit : reader.edits.entrySet()) {
            edited.append(source, copied, edit.getKey()).append(edit.getValue().text());
            copied = edit.getValue().to();
        }
        return edited.append(source, copied, source.length()).toString();
    }

    private void readAll() {
        list();
        if (at < end) {
            lose(at, "a ) that closes nothing");
        }
        Programs programs = new Programs(data, this::reread, commands);
        commands.forEach(programs::judge);
    }

    @Override
    void reread(String text, String place) {
        data.require(text, depth < REREADINGS ? Admits.TOKEN : Admits.NUMBER, place);
        if (depth < REREADINGS) {
            new Commands(text, data, depth + 1).readAll();
        }
    }

    @Override
    String substitution() {
        int before = commands.size();
        list();
        skips(")");
        return commands.size() > before ? commands.getLast().echoed() + "_" : "_";
    }

    /** Reads commands up to the end, or a parenthesis that it did not open. */
    private void list() {
        Simple command = new Simple(null);
        int cases = 0;
        while (at < end && !sees(")")) {
            if (skips(" ") || skips("\t") || skips("\\\n")) {
                continue;
            }
            if (sees("#")) {
                comment();
            } else if (skips("\n")) {
                command = command.words().isEmpty() ? command : finish(command, false);
                hereDocuments();
            } else if (cases > 0 && (skips(";;&") || skips(";;") || skips(";&"))) {
                command = finish(command, false);
                cases -= patterns() ? 0 : 1;
            } else if (!sees("<(") && !sees(">(") && (seesOneOf("<>") || sees("&>"))) {
                redirection(command);
            } else if (skips("&&") || skips("||") || skips(";") || skips("&")) {
                command = finish(command, false);
            } else if (skips("|&") || skips("|")) {
                command = finish(command, true);
            } else if (skips("((")) {
                arithmetic();
                command = finish(command, false);
            } else if (skips("(")) {
                command = command.words().isEmpty() ? command : finish(command, false);
                substitution();
                command.words().add(")");
            } else {
                add(command);
                List<String> words = command.words();
                if (words.size() == 3 && command.name().equals("case")) {
                    command = finish(command, false);
                    cases += patterns() ? 1 : 0;
                } else if (words.equals(List.of("esac")) && cases > 0) {
                    cases--;
                }
            }
        }
        finish(command, false);
    }

    private Simple finish(Simple command, boolean pipes) {
        if (!command.words().isEmpty()) {
            commands.add(command);
        }
        return new Simple(pipes ? command : null);
    }

    private void add(Simple command) {
        int start = at;
        String word = word(false);
        String written = source.substring(start, at);
        List<String> words = command.words();
        boolean header = switch (command.name()) {
            case ")" -> words.size() == 1; // The parentheses of f() { …
            case "function", "for", "select" -> words.size() == 2;
            default -> false;
        };
        if (header && (OPENING.contains(written) || written.equals("case") || written.equals("[["))) {
            words.clear();
        }
        Matcher assignment = ASSIGNMENT.matcher(word);
        boolean assigns = assignment.matches() && (words.isEmpty() || Programs.DECLARING.contains(command.name()));
        if (assigns) {
            assign(assignment.group(1), assignment.group(2));
        } else if (words.size() > 2 && Set.of("for", "select").contains(command.name())) {
            data.assign(words.get(1), word);
        }
        boolean descriptor = seesOneOf("<>") && written.matches("\\d+|\\{\\w+}");
        if (!descriptor && !(words.isEmpty() && (assigns || OPENING.contains(written)))) {
            words.add(word);
        }
        if (words.size() == 1 && written.equals("[[")) {
            test(words);
        }
    }

    private void assign(String name, String value) {
        data.require(name, Admits.NAME, "in the name of a variable");
        if (name.equals("PS4") || name.equals("BASH_ENV")) {
            data.require(value, Admits.TOKEN, "in " + name);
        }
        data.assign(name, value);
    }

    /** Between [[ and ]], operators such as {@code &&} and {@code <} end no command. */
    private void test(List<String> words) {
        while (at < end) {
            int start = at;
            if (sees(" #")) {
                comment();
            } else if (seesOneOf(SEPARATORS)) {
                at++;
            } else if (!skips("\\\n")) {
                words.add(word(true));
                if (at - start == 2 && source.startsWith("]]", start)) {
                    return;
                }
            }
        }
    }

    /** Reads the patterns of one branch of a case, or else its closing word, and says whether it was a branch. */
    private boolean patterns() {
        boolean first = true;
        while (at < end && !skips(")")) {
            int start = at;
            if (sees("#")) {
                comment();
            } else if (skips("\n")) {
                hereDocuments();
            } else if (seesOneOf(SEPARATORS)) {
                at++;
            } else if (!skips("\\\n")) {
                word(false);
                if (first && source.substring(start, at).equals("esac")) {
                    return false;
                }
                first = false;
            }
        }
        return true;
    }

    private void redirection(Simple command) {
        int start = at++;
        while (seesOneOf("<>&|") && !sees("<(") && !sees(">(")) {
            at++;
        }
        String operator = source.substring(start, at);
        boolean stripsTabs = operator.equals("<<") && skips("-");
        while (seesOneOf(" \t")) {
            at++;
        }
        int from = at;
        String target = word(false);
        if (operator.equals("<<")) {
            data.require(target, Admits.NOTHING, "in the delimiter of a here-document");
            if (source.substring(from, at).matches("(?s).*[$`\n].*")) {
                lose(from, "a here-document with an unusual delimiter");
            }
            awaited.add(new HereDocument(command, target, from, at, stripsTabs));
        } else if (operator.equals("<<<") || source.startsWith("<(", from)) {
            command.input().add(target.replace(PRINTED, ""));
        }
    }

    private void hereDocuments() {
        List<HereDocument> documents = List.copyOf(awaited);
        awaited.clear();
        documents.forEach(this::body);
    }

    private void body(HereDocument document) {
        boolean literal = !source.substring(document.from(), document.to()).equals(document.delimiter());
        int start = at;
        boolean continued = false;
        for (int line = start, next; line < end; line = next + 1) {
            next = source.indexOf('\n', line);
            next = next < 0 || next > end ? end : next;
            String text = source.substring(line, next);
            if (!continued
                    && (document.stripsTabs() ? text.replaceFirst("^\t+", "") : text).equals(document.delimiter())) {
                document.command().input().add(literal ? literalBody(document, line, next) : expandedBody(line));
                at = Math.min(next + 1, end);
                return;
            }
            continued = !literal
                    && (text.length()
                                            - CharMatcher.is('\\')
                                                    .trimTrailingFrom(text)
                                                    .length())
                                    % 2
                            == 1;
        }
        lose(start, "the start of a here-document that does not end");
    }

    private String expandedBody(int bodyEnd) {
        int outerEnd = end;
        end = bodyEnd;
        String body = expanded(Quoting.HERE_DOCUMENT);
        end = outerEnd;
        return body;
    }

    /** A quoted delimiter allows no expansion, so it is replaced with a bare one, and the author's text is escaped. */
    private String literalBody(HereDocument document, int bodyEnd, int delimiterEnd) {
        String body = source.substring(at, bodyEnd);
        if (binding && body.indexOf(Data.EDGE) >= 0) {
            String delimiter = "END";
            while (body.contains(delimiter)) {
                delimiter += "_";
            }
            bindAll(body, Quoting.HERE_DOCUMENT);
            edits.put(document.from(), new Edit(document.to(), delimiter));
            edits.put(at, new Edit(delimiterEnd, body.replaceAll("[\\\\$`]", "\\\\$0") + delimiter));
        }
        return body;
    }
}
