package io.idlewind.cli.console;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins the page's modules into one, since a browser takes longer to fetch three dozen small files than the console takes
 * to answer. Each keeps a scope of its own. It knows named imports and exports that start a line, which is all that
 * the page uses; an import by an absolute path is a library's, and is left to the browser.
 */
final class Linker {
    private static final Pattern IMPORT = Pattern.compile("import (.+) from \"(.+)\";");
    private static final Pattern EXPORT =
            Pattern.compile("export (?:\\{(.+)};|(?=(?:const|(?:async )?function) (\\w+)))");

    private final UnaryOperator<String> sources;
    private final Set<URI> linked = new HashSet<>();
    private final StringBuilder script = new StringBuilder("const modules = {};\n");

    private Linker(UnaryOperator<String> sources) {
        this.sources = sources;
    }

    /** {@code sources} gives the text of the module at a path. */
    static String link(String entry, UnaryOperator<String> sources) {
        Linker linker = new Linker(sources);
        linker.add(URI.create(entry));
        return linker.script.toString();
    }

    private void add(URI module) {
        if (!linked.add(module)) {
            return;
        }
        StringBuilder body = new StringBuilder();
        List<String> exported = new ArrayList<>();
        for (String line : sources.apply(module.getPath()).lines().toList()) {
            if (line.startsWith("import ")) {
                body.append(imported(module, parsed(IMPORT, line)));
            } else if (line.startsWith("export ")) {
                Matcher export = parsed(EXPORT, line);
                exported.add(requireNonNullElse(export.group(1), export.group(2)));
                body.append(line, export.end(), line.length());
            } else {
                body.append(line);
            }
            body.append('\n');
        }
        script.append("modules[\"" + module + "\"] = (() => {\n")
                .append(body)
                .append("return { " + String.join(", ", exported) + " };\n})();\n");
    }

    /** Adds what is imported ahead of the module, and returns what is to stand in the import's place. */
    private String imported(URI module, Matcher statement) {
        if (statement.group(2).startsWith("/")) {
            script.append(statement.group()).append('\n');
            return "";
        }
        URI other = module.resolve(statement.group(2));
        add(other);
        return "const " + statement.group(1) + " = modules[\"" + other + "\"];";
    }

    private static Matcher parsed(Pattern form, String line) {
        Matcher statement = form.matcher(line);
        checkArgument(statement.lookingAt(), "this cannot be linked: %s", line);
        return statement;
    }
}
