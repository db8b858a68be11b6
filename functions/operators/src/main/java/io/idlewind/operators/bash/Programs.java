package io.idlewind.operators.bash;

import io.idlewind.operators.bash.Commands.Simple;
import io.idlewind.operators.bash.Datum.Admits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the commands that run their arguments or their input as code, which no quoting can make safe. */
final class Programs {
    static final Set<String> DECLARING = Set.of("declare", "typeset", "local", "export", "readonly");

    private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "zsh", "ksh", "shell");
    /** These run the command that follows their own options. */
    private static final Pattern WRAPPER =
            Pattern.compile("builtin|command|exec|env|sudo|doas|nohup|nice|ionice|setsid|stdbuf|timeout|xargs|sshpass");
    /** These run a command that stands somewhere among their arguments. */
    private static final Pattern LAUNCHER = Pattern.compile("docker|podman|kubectl|conda|uv|poetry|find|chroot");

    private static final Pattern COMPARISON = Pattern.compile("-(eq|ne|lt|le|gt|ge)");
    private static final Pattern SSH_OPTION_WITH_VALUE = Pattern.compile("-\\w*[BbcDEeFIiJLlmOoPpQRSWw]");

    /**
     * A program with a language of its own.
     *
     * @param code the options that are followed by a program
     * @param file matches an argument which means that its input is not the program
     */
    private record Language(Pattern names, Pattern code, Pattern file) {
        Language(String names, String code, String file) {
            this(Pattern.compile(names), Pattern.compile("(?s)(?:" + code + ")(.*)"), Pattern.compile("(?s)" + file));
        }
    }

    private static final List<Language> LANGUAGES = List.of(
            new Language("python[\\d.]*", "-[BEIOSbsu]*c", "[^-].*"),
            new Language("perl|ruby|node|rscript|php", "-[alnpw]*[eEr]|--eval", "[^-].*"),
            new Language("psql", "-[AaqtX]*c|--command", "-f.*|--file.*"),
            new Language("mysql|mariadb|hive|beeline|spark-sql|trino|presto", "-[BNrs]*e|--execute", "-f"),
            new Language("snowsql|clickhouse-client|sqlcmd|mongosh", "-[qQ]|--query|--eval", "-[fi]"));

    private final Data data;
    private final BiConsumer<String, String> reread;
    private final List<Simple> commands;

    Programs(Data data, BiConsumer<String, String> reread, List<Simple> commands) {
        this.data = data;
        this.reread = reread;
        this.commands = commands;
    }

    void judge(Simple command) {
        List<String> words = command.words();
        requireAuthorsChoice(command.name());
        requireAuthorsChoiceWrapped(words);
        String first = program(command.name());
        boolean wrapped =
                WRAPPER.matcher(first).matches() || LAUNCHER.matcher(first).matches();
        for (int i = 0; i < words.size(); i++) {
            String program = program(words.get(i));
            List<String> arguments = words.subList(i + 1, words.size());
            // Any command may start a shell, but only after a known wrapper is a word surely a program's name.
            if (SHELLS.contains(program)) {
                shell(command, arguments, i == 0 || wrapped);
            } else if (i == 0 || wrapped) {
                judge(command, program, arguments);
            }
        }
    }

    private static String program(String word) {
        String name = word.substring(word.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        return name.startsWith("${") && name.endsWith("}") ? name.substring(2, name.length() - 1) : name;
    }

    /** Data may complete a path or a version that the author began, but not choose what runs. */
    private void requireAuthorsChoice(String word) {
        int first = word.indexOf(Data.EDGE);
        if (first >= 0 && !word.substring(0, first).matches("(?s).*[/ ].*")) {
            data.require(word, first == 0 ? Admits.NOTHING : Admits.NUMBER, "where it names the program to run");
        }
    }

    /** Finds the program that a wrapper runs, past the wrapper's own options, variables and time limit. */
    private void requireAuthorsChoiceWrapped(List<String> words) {
        String wrapper = "";
        boolean timed = false;
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            if (WRAPPER.matcher(program(word)).matches()) {
                wrapper = program(word);
                timed = wrapper.equals("timeout");
            } else if (word.startsWith("-")) {
                i += word.matches("-[CILPacgkpsu]") || (word.equals("-n") && !wrapper.equals("sudo")) ? 1 : 0;
            } else if (timed) {
                timed = false;
            } else if (!word.matches("(?s)\\w+=.*")) {
                requireAuthorsChoice(word);
                return;
            }
        }
    }

    private void judge(Simple command, String program, List<String> arguments) {
        String place = "in code for " + program;
        switch (program) {
            case "eval", "watch" -> reread.accept(String.join(" ", operands(arguments)), place);
            case "trap" -> operands(arguments).stream().limit(1).forEach(code -> reread.accept(code, place));
            case "alias" -> arguments.forEach(code -> reread.accept(code.substring(code.indexOf('=') + 1), place));
            case "source", "." -> script(command, arguments.isEmpty() ? "-" : arguments.getFirst());
            case "su", "runuser", "flock" ->
                after(arguments, Pattern.compile("(?s)(?:-\\w*c|--command)=?(.*)"))
                        .forEach(code -> reread.accept(code, place));
            case "ssh" -> ssh(command, arguments);
            case "parallel", "sqlite3", "duckdb", "bq" -> {
                arguments.stream()
                        .takeWhile(word -> !word.equals(":::"))
                        .forEach(code -> data.require(code, Admits.TOKEN, place));
                if (program.matches("sqlite3|duckdb") && operands(arguments).size() < 2) {
                    input(command).forEach(code -> data.require(code, Admits.TOKEN, place));
                }
            }
            case "awk", "gawk", "sed", "jq" -> filter(program, arguments, place);
            case "let" -> arguments.forEach(data::arithmetic);
            case "[[", "[", "test" -> test(program, arguments);
            case "read", "mapfile", "readarray" -> read(arguments);
            case "unset" -> arguments.forEach(this::variableName);
            case "printf" -> printf(arguments);
            default -> {
                if (DECLARING.contains(program)) {
                    declaration(arguments);
                }
                LANGUAGES.stream()
                        .filter(language -> language.names().matcher(program).matches())
                        .forEach(language -> language(command, language, arguments, place));
            }
        }
    }

    private static List<String> operands(List<String> arguments) {
        return arguments.stream().dropWhile(word -> word.startsWith("-")).toList();
    }

    /** The values of an option, whether they are joined to it (as its first group) or follow it. */
    private static List<String> after(List<String> arguments, Pattern option) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Matcher given = option.matcher(arguments.get(i));
            if (given.matches()) {
                values.add(given.group(1).isEmpty() && i + 1 < arguments.size() ? arguments.get(++i) : given.group(1));
            }
        }
        return values;
    }

    private void shell(Simple command, List<String> arguments, boolean surelyRuns) {
        int first = 0;
        String flags = "";
        while (first < arguments.size() && arguments.get(first).matches("[-+].+")) {
            String option = arguments.get(first);
            data.require(option, Admits.NOTHING, "in an option of a shell");
            flags += option.startsWith("--") ? "" : option;
            first += option.matches("[-+]\\w*[oO]\\w*") ? 2 : 1;
        }
        String operand = first < arguments.size() ? arguments.get(first) : "-";
        if (flags.contains("c")) {
            reread.accept(operand, "in code for another shell");
            if (operand.contains("{}") && command.words().contains("xargs")) {
                input(command).forEach(text -> data.require(text, Admits.TOKEN, "in code that xargs builds"));
            }
        } else if (surelyRuns) {
            script(command, flags.contains("s") ? "-" : operand);
        }
    }

    private void script(Simple command, String file) {
        if (file.equals("-") || file.equals("/dev/stdin")) {
            input(command).forEach(code -> reread.accept(code, "in the input of a shell"));
        } else if (file.startsWith(Words.PRINTED)) {
            reread.accept(file.substring(Words.PRINTED.length()), "in the input of a shell");
        } else {
            requireAuthorsChoice(file);
        }
    }

    /** ssh joins its arguments, and the remote shell splits them again. */
    private void ssh(Simple command, List<String> arguments) {
        List<String> remote = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (remote.size() > 1 || !word.startsWith("-")) {
                remote.add(word);
            } else if (SSH_OPTION_WITH_VALUE.matcher(word).matches() && ++i < arguments.size() && word.endsWith("o")) {
                data.require(arguments.get(i), Admits.TOKEN, "in an option of ssh");
            }
        }
        if (!remote.isEmpty()) {
            // A leading dash would make it an option, such as ProxyCommand.
            data.in(remote.removeFirst()).stream()
                    .filter(datum -> datum.text().startsWith("-") || !datum.is(Admits.TOKEN))
                    .forEach(datum -> datum.require(Admits.NAME, "in the destination of ssh"));
        }
        String code = String.join(" ", remote);
        reread.accept(code, "in a command for ssh");
        List<String> words =
                code.isBlank() ? List.of("sh") : List.of(code.strip().split("\\s+"));
        if (code.indexOf(Data.EDGE) < 0) {
            judge(new Simple(words, command.input(), command.piped()));
        }
    }

    private void language(Simple command, Language language, List<String> arguments, String place) {
        boolean takesScript = language.file().matcher("script").matches();
        // What follows a script's name is for the script, as in python job.py -c settings.
        int own = 0;
        while (own < arguments.size() && !(takesScript && arguments.get(own).matches("(?s)[^-].*|-"))) {
            own += language.code().matcher(arguments.get(own)).matches() ? 2 : 1;
        }
        List<String> code = after(arguments.subList(0, Math.min(own, arguments.size())), language.code());
        boolean hasFile = arguments.stream()
                .takeWhile(word -> !word.equals("-"))
                .anyMatch(language.file().asMatchPredicate());
        (code.isEmpty() && !hasFile ? input(command) : code).forEach(text -> foreign(text, place));
    }

    /** Data may be a token in another language's program, but not the start of it, as in {@code psql -c VACUUM}. */
    private void foreign(String code, String place) {
        data.require(code, Admits.TOKEN, place);
        Matcher first = Data.MARKER.matcher(code.strip());
        if (first.lookingAt()) {
            data.require(first.group(), Admits.NUMBER, "at the start of code");
        }
    }

    /** The first operand is the program, unless an option gives it. */
    private void filter(String program, List<String> arguments, String place) {
        List<String> code = new ArrayList<>(
                program.equals("sed")
                        ? after(arguments, Pattern.compile("(?s)(?:-[nEr]*e|--expression)=?(.*)"))
                        : List.of());
        for (int i = 0;
                i < arguments.size() && code.isEmpty() && !arguments.get(i).equals("-f");
                i++) {
            String word = arguments.get(i);
            if (word.matches("--(arg|argjson|slurpfile|rawfile)")) {
                i += 2;
            } else if (word.matches("-[vF]")) {
                i++;
            } else if (!word.startsWith("-") && !word.isEmpty()) {
                code.add(word);
            }
        }
        for (String text : code) {
            foreign(text, place);
            if (program.equals("sed") && text.matches("(?s)(.*\\W)?s?/.*") && !text.matches("(?s)s[|#!~].*")) {
                data.in(text).stream()
                        .filter(datum -> datum.text().contains("/"))
                        .forEach(datum -> datum.require(Admits.NAME, place));
            }
        }
    }

    /** The text that may reach a command's standard input. */
    private List<String> input(Simple command) {
        List<String> input = new ArrayList<>();
        for (Simple stage = command; stage != null; stage = stage.piped()) {
            input.addAll(stage.input());
            input.add(stage.echoed());
            if (stage.name().matches("[})]|done|fi|esac")) {
                // Where the compound command began is not kept, so anything printed before may be part of it.
                commands.subList(0, commands.lastIndexOf(stage)).forEach(earlier -> {
                    input.add(earlier.echoed());
                    input.addAll(earlier.input());
                });
            }
        }
        return input;
    }

    private void test(String program, List<String> words) {
        for (int i = 0; i + 1 < words.size(); i++) {
            if (words.get(i).equals("-v")) {
                variableName(words.get(i + 1));
            } else if (program.equals("[[")
                    && i > 0
                    && COMPARISON.matcher(words.get(i)).matches()) {
                data.arithmetic(words.get(i - 1) + " " + words.get(i + 1));
            } else if (data.in(words.get(i)).stream()
                    .anyMatch(datum -> datum.text().equals("-v"))) {
                data.noteEvaluation();
            }
        }
    }

    private void read(List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).matches("-\\w*[dinNpu]")) {
                i++;
            } else {
                data.require(arguments.get(i), Admits.NAME, "in the name of a variable");
            }
        }
    }

    private void printf(List<String> arguments) {
        if (arguments.size() > 1 && arguments.get(0).equals("-v")) {
            variableName(arguments.get(1));
        } else if (!arguments.isEmpty() && arguments.get(0).startsWith("\0")) {
            data.in(arguments.get(0)).stream()
                    .filter(datum -> datum.text().startsWith("-v"))
                    .forEach(datum -> datum.require(Admits.NOTHING, "where it is an option of printf"));
        }
    }

    private void declaration(List<String> arguments) {
        String flags = String.join(
                "", arguments.stream().takeWhile(word -> word.startsWith("-")).toList());
        for (String word : arguments) {
            int equals = word.indexOf('=');
            String name = equals < 0 ? word : word.substring(0, equals);
            String value = word.substring(equals + 1);
            data.require(name, Admits.NAME, "in the name of a variable");
            if (flags.contains("i")) {
                data.arithmetic(word);
            } else if (flags.contains("n")) {
                variableName(value);
            } else if (value.startsWith("\0")
                    && data.in(value).getFirst().text().startsWith("(")) {
                // If the variable is an array, declare reads such a value as a list of words, and expands them.
                data.in(value).stream()
                        .filter(datum -> datum.text().matches("(?s).*([$`]|[<>]\\().*"))
                        .forEach(datum -> datum.require(Admits.NOTHING, "in parentheses in a declaration"));
            }
        }
    }

    private void variableName(String word) {
        data.noteEvaluation();
        data.require(word, Admits.NAME, "in the name of a variable");
    }
}
