package io.idlewind.engine.load.bundle;

import static java.util.regex.Pattern.DOTALL;
import static java.util.regex.Pattern.MULTILINE;
import static java.util.regex.Pattern.UNICODE_CHARACTER_CLASS;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be told about a Python file without running it. */
public final class PythonSource {
    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("\"\"\".*?\"\"\"|'''.*?'''|\"[^\"\\n]*\"|'[^'\\n]*'|#[^\\n]*", DOTALL);
    private static final Pattern IMPORT = Pattern.compile(
            "^([ \\t]*)(?:from[ \\t]+([\\w.]+)[ \\t]+)?import[ \\t]*(\\([^)]*\\)|\\b[^\\n;]+|(?<=[ \\t])\\*)",
            MULTILINE);
    private static final Pattern DEFINITION =
            Pattern.compile("^([ \\t]*)(?:async[ \\t]+)?def\\s+(\\w+)\\s*\\(", MULTILINE | UNICODE_CHARACTER_CLASS);
    private static final Pattern WORD = Pattern.compile("\\w+", UNICODE_CHARACTER_CLASS);
    private static final Pattern MAKES_NAMES = Pattern.compile("import\\s+\\*|__getattr__|globals\\(");

    private final String text;

    /** The text without its strings and comments, on the same lines. */
    private final String code;

    private final List<Import> imports;

    /** Where each function's parameters begin in the code. */
    private final Map<String, Integer> functions = new HashMap<>();

    private final Supplier<Predicate<String>> mayDefine = Suppliers.memoize(this::possibleNames);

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

    public PythonSource(String text) {
        this.text = text;
        code = STRING_OR_COMMENT
                .matcher(text)
                .replaceAll(found -> CharMatcher.is('\n').retainFrom(found.group()));
        imports = importsIn(code);
        for (Matcher found = DEFINITION.matcher(code); found.find(); ) {
            // A method or inner function must not hide the module's own function of that name.
            if (found.group(1).isEmpty() || !functions.containsKey(found.group(2))) {
                functions.put(found.group(2), found.end());
            }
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
        return imports;
    }

    private static List<Import> importsIn(String code) {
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
        return functions.containsKey(name) || mayDefine.get().test(name);
    }

    private Predicate<String> possibleNames() {
        return MAKES_NAMES.matcher(text).find()
                ? _ -> true
                : WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet())::contains;
    }

    public Set<String> functions() {
        return functions.keySet();
    }

    /** The named parameters of a function; empty if it is not defined here. */
    public Set<String> parametersOf(String function) {
        StringBuilder outermost = new StringBuilder();
        int depth = 0;
        for (int at = functions.getOrDefault(function, code.length()); at < code.length() && depth >= 0; at++) {
            char c = code.charAt(at);
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            if (depth == 0) {
                outermost.append(c);
            }
        }
        Set<String> names = new HashSet<>();
        for (String parameter : Splitter.on(',').trimResults().split(outermost)) {
            Matcher name = WORD.matcher(parameter);
            if (name.lookingAt()) {
                names.add(name.group());
            }
        }
        return names;
    }
}
