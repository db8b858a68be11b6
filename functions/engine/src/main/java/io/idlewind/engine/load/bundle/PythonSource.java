package io.idlewind.engine.load.bundle;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be told about a Python file without running it. */
public record PythonSource(String path, String text) {
    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("\"\"\".*?\"\"\"|'''.*?'''|\"[^\"\\n]*\"|'[^'\\n]*'|#[^\\n]*", Pattern.DOTALL);
    private static final Pattern IMPORT = Pattern.compile(
            "^\uFEFF?([ \\t]*)(?:from[ \\t]+([\\w.]+)[ \\t]+)?import[ \\t]*(\\([^)]*\\)|\\b[^\\n;]+|(?<=[ \\t])\\*)",
            Pattern.MULTILINE);
    private static final Pattern DEFINITION = Pattern.compile("\\bdef\\s+(\\w+)", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern BRACKETED = Pattern.compile("\\[[^\\[\\]]*]|\\{[^{}]*}");
    private static final Pattern PARAMETER = Pattern.compile("(?:^|,)\\s*(\\w+)");

    /**
     * One imported thing.
     *
     * @param name null for {@code import module}
     * @param certain whether it is outside any function, {@code if} and {@code try}
     */
    public record Import(String module, @Nullable String name, int line, boolean certain) {
        public String dotted() {
            return name == null ? module : module + (module.endsWith(".") ? "" : ".") + name;
        }

        /** The files that it could load. */
        public List<String> files(String importer, String dagFolder) {
            String folder = DagFolder.folderOf(importer);
            String rest = dotted();
            if (!rest.startsWith(".")) {
                return Stream.concat(filesOf(rest, dagFolder).stream(), filesOf(rest, folder).stream())
                        .toList();
            }
            for (rest = rest.substring(1); rest.startsWith(".") && !folder.isEmpty(); rest = rest.substring(1)) {
                folder = DagFolder.folderOf(folder.substring(0, folder.length() - 1));
            }
            return filesOf(rest, folder);
        }
    }

    /** The files that Python could load on the way to a dotted name, from a folder or from the top. */
    public static List<String> filesOf(String dotted, String folder) {
        List<String> files = new ArrayList<>();
        for (String base : folder.isEmpty() ? List.of("") : List.of(folder, "")) {
            String path = base;
            for (String part : Splitter.on('.').omitEmptyStrings().split(dotted)) {
                files.add(path + part + ".py");
                path += part + "/";
                files.add(path + "__init__.py");
            }
        }
        return files;
    }

    public List<Import> imports() {
        String code = code();
        List<Import> imports = new ArrayList<>();
        Matcher statement = IMPORT.matcher(code);
        int line = 1;
        int counted = 0;
        while (statement.find()) {
            for (; counted < statement.start(); counted++) {
                line += code.charAt(counted) == '\n' ? 1 : 0;
            }
            String from = statement.group(2);
            boolean certain = statement.group(1).isEmpty();
            for (String item : Splitter.on(',')
                    .trimResults()
                    .omitEmptyStrings()
                    .split(statement.group(3).replaceAll("[()\\\\]", ""))) {
                String name = item.split("\\s", 2)[0];
                imports.add(
                        from == null ? new Import(name, null, line, certain) : new Import(from, name, line, certain));
            }
        }
        return imports;
    }

    /** False only if importing the file cannot give this name. */
    public boolean mayDefine(String name) {
        return Pattern.compile(
                        "\\b" + Pattern.quote(name) + "\\b|import\\s+\\*|__getattr__|globals\\(",
                        Pattern.UNICODE_CHARACTER_CLASS)
                .matcher(text)
                .find();
    }

    public List<String> functions() {
        return DEFINITION.matcher(text).results().map(found -> found.group(1)).toList();
    }

    /** The named parameters of a function; empty if it is not defined here. */
    public Set<String> parametersOf(String function) {
        Matcher signature = Pattern.compile(
                        "\\bdef\\s+" + Pattern.quote(function) + "\\s*\\((.*?)\\)\\s*(?:->|:)", Pattern.DOTALL)
                .matcher(code());
        if (!signature.find()) {
            return Set.of();
        }
        return PARAMETER
                .matcher(BRACKETED.matcher(signature.group(1)).replaceAll(""))
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }

    /** The text without its strings and comments, on the same lines. */
    private String code() {
        return STRING_OR_COMMENT.matcher(text).replaceAll(found -> found.group().replaceAll("[^\\n]+", ""));
    }
}
