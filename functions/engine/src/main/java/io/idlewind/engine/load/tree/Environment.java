package io.idlewind.engine.load.tree;

import io.idlewind.engine.common.Limits;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.definition.Placeholders;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code $NAME} and <code>${NAME}</code> in a file's text, before it is parsed. */
final class Environment {
    private static final Pattern REFERENCE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})");

    /** A command that names one of these means its own shell's, and not the loader's. */
    private static final Pattern SHELLS_OWN = Pattern.compile(
            "_|\\d.*|HOME|PATH|PWD|OLDPWD|SHELL|SHLVL|USER|LOGNAME|HOSTNAME"
                    + "|LANG|TERM|TMPDIR|IFS|RANDOM|SECONDS|LINENO|E?UID|PPID|OSTYPE|PS\\d|BASH(?:_\\w+|PID)?|LC_\\w+|AIRFLOW_CTX_\\w+");

    private Environment() {}

    static String expand(String text, Map<String, String> variables, String file) {
        for (char reserved : Placeholders.secret("").toCharArray()) {
            int at = text.indexOf(reserved);
            if (at >= 0) {
                throw new Fault(
                        file, lineAt(text, at), "the private-use character U+%X is reserved; remove it".formatted((int)
                                        reserved));
            }
        }
        if (text.indexOf('$') < 0) {
            return text;
        }
        StringBuilder expanded = new StringBuilder();
        Matcher reference = REFERENCE.matcher(text);
        while (reference.find()) {
            String name = reference.group(reference.group(1) != null ? 1 : 2);
            String value = variables.get(name);
            if (value != null && !SHELLS_OWN.matcher(name).matches()) {
                boolean secret = Sensitive.isName(name) || name.startsWith("AIRFLOW_CONN_");
                reference.appendReplacement(
                        expanded, Matcher.quoteReplacement(secret ? Placeholders.secret(name) : value));
            }
            if (expanded.length() > Limits.DEFINITION_BYTES) {
                throw Budget.tooLarge(file, lineAt(text, reference.start()));
            }
        }
        return reference.appendTail(expanded).toString();
    }

    static int lineAt(String text, int index) {
        return 1 + (int) text.chars().limit(index).filter(c -> c == '\n').count();
    }
}
