package io.idlewind.operators.bash;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import io.idlewind.operators.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command in which data stays data. A plain token is written inline. Other text is put in a variable, and what is
 * written in its place expands that variable, so bash never parses the text itself.
 *
 * @param assignments shell commands that set those variables
 */
record Script(String text, String assignments) {
    private static final Pattern EXPORTS_FUNCTIONS = Pattern.compile("\\b(export\\s+-f|(declare|typeset)\\s+-(fx|xf))");

    /** Throws {@link TaskFailure} if some data stands where it could be run. */
    static Script of(Code command) {
        Data data = new Data();
        // Bash would take a byte order mark or a carriage return for part of a word.
        String source = data.mark(command, line -> "line " + line + " of bash_command")
                .replaceFirst("^\uFEFF", "")
                .replace("\r\n", "\n");
        if (source.indexOf(Data.EDGE) < 0) {
            return new Script(source, "");
        }
        String unquoted = Commands.read(source, data);
        data.refuseSubscripts();

        Map<String, String> variables = new LinkedHashMap<>();
        String text = Data.MARKER.matcher(unquoted).replaceAll(marker -> {
            Datum datum = data.get(marker.group(1));
            String variable = datum.isBound()
                    ? variables.computeIfAbsent(datum.text(), _ -> "__idlewind_" + variables.size())
                    : "";
            return Matcher.quoteReplacement(datum.written(variable));
        });
        // A function that another bash runs needs the variables too.
        String export = EXPORTS_FUNCTIONS.matcher(source).find() ? "export " : "";
        StringBuilder assignments = new StringBuilder();
        variables.forEach((value, name) -> assignments.append(export + name + "=" + Command.quote(value) + "\n"));
        return new Script(text, assignments.toString());
    }

    /** Returns the file for bash to run. Its lines are numbered as the author's are. */
    Path writeBeside(Path folder) throws IOException {
        String prelude = "";
        if (!assignments.isEmpty()) {
            Path values = Files.write(Path.of(folder + "-values.sh"), assignments.getBytes(UTF_8));
            prelude = ". " + Command.quote(values.toString()) + "; ";
        }
        return Files.write(Path.of(folder + ".sh"), (prelude + text).getBytes(UTF_8));
    }
}
