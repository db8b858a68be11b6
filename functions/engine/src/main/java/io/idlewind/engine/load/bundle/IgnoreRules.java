package io.idlewind.engine.load.bundle;

import io.idlewind.engine.common.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The {@code .airflowignore} files that apply in a folder. A line is a glob as in {@code .gitignore}, which is Airflow
 * 3's default, unless it can only be meant as a regular expression, which was Airflow 2's.
 */
record IgnoreRules(List<Rule> rules, boolean allRegex) {
    static final String FILE = ".airflowignore";

    private static final Pattern REGEX_SYNTAX = Pattern.compile("[\\^$|(]|\\\\[.dws]|.\\.[*+]$|\\.[*+][^*/]|^\\.[*+].");

    record Rule(String base, Pattern pattern, boolean negated, boolean foldersOnly) {}

    /**
     * These rules and those of one more file.
     *
     * @param base the file's folder, empty or ending in a slash
     */
    IgnoreRules plus(String base, String text) {
        List<Rule> all = new ArrayList<>(rules);
        text.replace("\uFEFF", "")
                .lines()
                .map(line -> line.replaceFirst("(?:^|\\s)#.*", "").strip())
                .filter(line -> !line.isEmpty())
                .forEach(line -> all.add(rule(base, line)));
        return new IgnoreRules(all, allRegex);
    }

    boolean ignores(String path, boolean folder) {
        boolean ignored = false;
        for (Rule rule : rules) {
            if ((folder || !rule.foldersOnly())
                    && rule.pattern()
                            .matcher(path.substring(rule.base().length()))
                            .find()) {
                ignored = !rule.negated();
            }
        }
        return ignored;
    }

    private Rule rule(String base, String line) {
        try {
            if (allRegex || (!line.startsWith("*") && REGEX_SYNTAX.matcher(line).find())) {
                return new Rule(base, Pattern.compile(line), false, false);
            }
            boolean negated = line.startsWith("!");
            boolean foldersOnly = line.endsWith("/");
            String glob = line.substring(negated ? 1 : 0, line.length() - (foldersOnly ? 1 : 0));
            String start = glob.contains("/") ? "^" : "(?:^|/)";
            return new Rule(
                    base, Pattern.compile(start + Glob.regex(glob.replaceFirst("^/", "")) + "$"), negated, foldersOnly);
        } catch (PatternSyntaxException e) {
            throw new BadInput("'" + line + "' in " + base + FILE + " is not a valid pattern; correct or remove it", e);
        }
    }
}
