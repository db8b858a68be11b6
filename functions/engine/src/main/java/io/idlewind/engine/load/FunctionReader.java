package io.idlewind.engine.load;

import io.idlewind.api.FunctionRef;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.load.tree.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the ways in which one DAG names functions, as the text of a {@link FunctionRef}. */
final class FunctionReader {
    private static final String NAME = "[\\p{L}_$][\\p{L}\\p{N}_$]*";
    private static final Pattern DOTTED = Pattern.compile(NAME + "(?:\\.[\\p{L}\\p{N}_$-]+)*+(?<=\\.[^.]{1,250})");
    private static final Pattern LAMBDA = Pattern.compile("lambda\\b.*:.*", Pattern.DOTALL);
    private static final String JAVA = "java:";

    private final Workspace workspace;
    private final String dagFolder;
    private final Map<String, Home> homes = new HashMap<>();
    private final Map<String, String> located = new HashMap<>();

    /** Where in the bundle a function is defined. */
    private record Home(String path, String function) {}

    FunctionReader(Workspace workspace, String dagFolder) {
        this.workspace = workspace;
        this.dagFolder = dagFolder;
    }

    /**
     * Reads a function that is given under one of its spellings.
     *
     * @param file gives the value of {@code x_file}, which an {@code x_name} needs
     */
    String read(String spelling, Node value, Function<String, Node> file) {
        if (spelling.endsWith("_name")) {
            String fileKey = spelling.replaceFirst("_name$", "_file");
            Node path = file.apply(fileKey);
            if (path.isNull()) {
                throw value.fault(
                        spelling + " has no " + fileKey + "; add it, or name the function as module.function");
            }
            return inFile(path, value.text().strip(), value);
        }
        if (spelling.endsWith("_lambda")
                && !LAMBDA.matcher(value.text().strip()).matches()) {
            throw value.mustBe("a Python lambda, such as 'lambda x: x > 0'");
        }
        boolean java =
                spelling.equals(ArgumentKeys.JAVA_CALLABLE) && !value.text().startsWith(JAVA);
        return read(java ? value.with(JAVA + value.text()) : value);
    }

    String read(Node value) {
        String text = value.text().strip();
        if (homes.containsKey(text) || LAMBDA.matcher(text).matches()) {
            return text;
        }
        if (text.startsWith(JAVA)) {
            String method = text.substring(JAVA.length()).strip().replace("::", ".");
            if (!DOTTED.matcher(method).matches()) {
                throw value.mustBe("a Java method, such as com.acme.Jobs.load");
            }
            try {
                new FunctionRef(method).javaMethod(workspace.operators().classes());
            } catch (TaskFailure e) {
                throw value.fault(String.valueOf(e.getMessage()));
            } catch (LinkageError e) {
                throw value.fault("the class of " + method + " cannot be loaded (" + e
                        + "); add the jars that it needs to the folder");
            }
            return JAVA + method;
        }
        int colon = text.lastIndexOf(".py:");
        if (colon > 0) {
            return inFile(value.with(text.substring(0, colon + 3)), text.substring(colon + 4), value);
        }
        if (!DOTTED.matcher(text).matches()) {
            throw value.mustBe("a function with its module, such as jobs.load");
        }
        String function = Typed.lastPart(text);
        workspace
                .python()
                .fileOf(text.substring(0, text.lastIndexOf('.')), dagFolder)
                .ifPresent(path -> remember(text, new Home(path, function), value));
        return text;
    }

    /** Whether a dotted name lies in one of the bundle's modules. */
    boolean isInBundle(String dotted) {
        return workspace
                .python()
                .fileOf(dotted.substring(0, Math.max(0, dotted.lastIndexOf('.'))), dagFolder)
                .isPresent();
    }

    /** The parameters that a function's source declares; empty if the source is not in the bundle. */
    Set<String> parametersOf(String reference) {
        Home home = homes.get(reference);
        return home == null ? Set.of() : workspace.python().parametersOf(home.path(), home.function());
    }

    void checkImports(Problems problems) {
        if (!homes.isEmpty()) {
            workspace
                    .python()
                    .checkImports(
                            homes.values().stream().map(Home::path).collect(Collectors.toSet()), dagFolder, problems);
        }
    }

    private String inFile(Node file, String function, Node place) {
        String path = located.computeIfAbsent(
                file.text().strip(),
                written -> workspace
                        .folder()
                        .locate(dagFolder, written)
                        .orElseThrow(
                                () -> file.fault(
                                        "the file " + written
                                                + " is not in the DAG's folder; put it there, so that runs keep the code they started with")));
        String reference = path + ":" + function;
        remember(reference, new Home(path, function), place);
        return reference;
    }

    private void remember(String reference, Home home, Node place) {
        workspace.python().requireFunction(home.path(), home.function().split("\\.", 2)[0], place);
        homes.put(reference, home);
    }
}
