package io.idlewind.operators.process;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.idlewind.api.TaskFailure;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A program to run.
 *
 * @param arguments the program, which is looked up on the {@code PATH}, and its arguments
 * @param environment variables to set
 * @param inherits whether the worker's own variables are passed on too
 * @param folder where it runs; null for the worker's working folder
 */
public record Command(
        List<String> arguments,
        Map<String, String> environment,
        boolean inherits,
        @Nullable String folder) {
    /** The worker's bash, by its full name, since a command may be given another {@code PATH}. */
    public static final String BASH = Splitter.on(':')
            .splitToStream(System.getenv().getOrDefault("PATH", ""))
            .map(folder -> new File(folder, "bash"))
            .filter(file -> file.isFile() && file.canExecute())
            .map(File::getAbsolutePath)
            .findFirst()
            .orElse("/bin/bash");

    private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_]\\w*");

    /** The text as one word of a shell command. */
    public static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** The variables that the JVM sets. The launch script sets the rest. */
    Map<String, String> directVariables() {
        return Maps.filterEntries(environment, variable -> isDirect(variable.getKey(), variable.getValue()));
    }

    /** Shell commands that end by exec'ing the program. */
    String launchScript() {
        StringBuilder script = new StringBuilder();
        if (folder != null) {
            script.append("CDPATH='' cd -P -- " + quote(folder) + " || exit 126\n");
        }
        environment.forEach((name, value) -> {
            if (!isDirect(name, value)) {
                script.append("export " + name + "=" + quote(value) + "\n");
            }
        });
        return script + arguments.stream().map(Command::quote).collect(Collectors.joining(" ", "exec ", "\n"));
    }

    /** Under a locale such as C the JVM would garble what is not ASCII, and a spare supervisor knows of no task. */
    private static boolean isDirect(String name, String value) {
        boolean ascii = CharMatcher.ascii().matchesAllOf(name + value);
        if (SHELL_NAME.matcher(name).matches()) {
            return ascii && !name.startsWith("AIRFLOW_CTX_");
        }
        if (!ascii) {
            throw new TaskFailure(
                    "the variable '" + name + "' cannot be set; name it with ASCII letters, digits and '_'");
        }
        return true;
    }
}
