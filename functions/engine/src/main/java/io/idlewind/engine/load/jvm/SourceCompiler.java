package io.idlewind.engine.load.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.idlewind.engine.common.BadInput;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles Java sources in memory. A file with an error is left out, with those that need it, and the rest go on. */
final class SourceCompiler {
    /** The newest class files that Lambda's runtime loads. */
    static final int LAMBDA_RELEASE = 25;

    private final List<Path> jars;
    private final Map<String, byte[]> classes = new TreeMap<>();
    private final Map<String, String> origins = new TreeMap<>();

    /**
     * What is kept of a compilation besides its classes.
     *
     * @param origins the path of each class's source, by the class's name
     */
    record Report(Map<String, String> origins, List<Flaw> flaws) {}

    /** A compile error. */
    record Flaw(String path, int line, String message) {}

    SourceCompiler(List<Path> jars) {
        this.jars = jars;
    }

    /** The class files that {@link #compile} made, by path. */
    Map<String, byte[]> classes() {
        return classes;
    }

    Report compile(Map<String, String> sources) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new BadInput(
                    "this Java has no compiler; run Idlewind on a JDK, or give it a jar in place of the .java files");
        }
        Map<String, String> remaining = new LinkedHashMap<>(sources);
        List<Flaw> flaws = new ArrayList<>();
        while (!remaining.isEmpty()) {
            List<Flaw> found = attempt(javac, remaining);
            if (found.isEmpty()) {
                break;
            }
            classes.clear();
            origins.clear();
            flaws.addAll(found);
            found.forEach(flaw -> remaining.remove(flaw.path()));
        }
        return new Report(origins, flaws);
    }

    private List<Flaw> attempt(JavaCompiler javac, Map<String, String> sources) throws IOException {
        String classPath = Stream.concat(
                        jars.stream().map(Path::toString), Stream.of(System.getProperty("java.class.path")))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> options = List.of(
                "--release",
                String.valueOf(LAMBDA_RELEASE),
                "-parameters",
                "-g",
                "-proc:none",
                "-nowarn",
                "-sourcepath",
                "",
                "-classpath",
                classPath);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (JavaFileManager files = new InMemory(javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8))) {
            List<Source> units = sources.entrySet().stream()
                    .map(source -> new Source(source.getKey(), source.getValue()))
                    .toList();
            javac.getTask(new StringWriter(), files, diagnostics, options, null, units)
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(error -> new Flaw(
                        error.getSource() instanceof Source source
                                ? source.path
                                : sources.keySet().iterator().next(),
                        (int) Math.max(0, error.getLineNumber()),
                        inOneLine(error.getMessage(Locale.ROOT))))
                .toList();
    }

    private static String inOneLine(String message) {
        String line = message.strip().replaceAll("\\s*\\R\\s*", "; ").replaceAll(" +", " ");
        return line.contains("bad return type in lambda") && line.contains("void")
                ? "this lambda has no result; put its body in braces, as in task -> { work(); }"
                : line;
    }

    private static URI uriOf(String path) {
        return Path.of("/", path).toUri();
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String path;
        private final String text;

        Source(String path, String text) {
            super(uriOf(path), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private final class InMemory extends ForwardingJavaFileManager<StandardJavaFileManager> {
        InMemory(StandardJavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                JavaFileManager.Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            String path = className.replace('.', '/') + kind.extension;
            origins.put(className, ((Source) sibling).path);
            return new SimpleJavaFileObject(uriOf(path), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(path, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
