package io.idlewind.engine.load.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.idlewind.api.Operator;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.dag.Dag;
import io.idlewind.engine.bundle.BundleLoader;
import io.idlewind.engine.bundle.DagMethod;
import io.idlewind.engine.bundle.JavaIndex;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.operator.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The Java in a folder: it compiles the sources, and finds the DAGs and operators in them and in the jars. */
public final class JavaCode {
    private static final String COMPILED = ".idlewind/classes.jar";

    private final DagFolder folder;
    private final Map<String, Path> classPath = new LinkedHashMap<>();
    private final Map<String, String> origins = new HashMap<>();
    private final Map<String, String> methods = new TreeMap<>();
    private final List<Class<?>> operators = new ArrayList<>();
    private final List<Map.Entry<String, Node>> documents = new ArrayList<>();
    private final Map<String, List<Fault>> faults = new LinkedHashMap<>();
    private final BundleLoader classes;

    /** Adds the compiled classes, and an index of the Java, to the folder's bundle. */
    public JavaCode(DagFolder folder, Map<String, String> environment) {
        this.folder = folder;
        JavaFiles files = new JavaFiles(folder);
        Map<String, Path> jars = new LinkedHashMap<>();
        files.jars().forEach(jar -> jars.put(jar, folder.root().resolve(jar)));
        Map<String, String> candidates = new LinkedHashMap<>();
        jars.entrySet().removeIf(jar -> !scan(jar.getKey(), jar.getValue(), candidates));
        compile(files.sources(), List.copyOf(jars.values()), environment, candidates);
        classPath.putAll(jars);
        classes = new BundleLoader(Stream.concat(classPath.values().stream(), Stream.of(folder.root()))
                .toList());
        candidates.forEach((name, jar) -> inspect(name, origins.getOrDefault(name, jar)));
        files.unbuiltProject()
                .filter(_ -> jars.isEmpty())
                .ifPresent(
                        project -> note(
                                project,
                                0,
                                "Idlewind does not compile a project's sources; build its jar, and give that or put it beside the DAGs"));
        folder.add(
                JavaIndex.PATH,
                Json.write(new JavaIndex(List.copyOf(classPath.keySet()), methods))
                        .getBytes(UTF_8));
    }

    public ClassLoader classes() {
        return classes;
    }

    public List<Class<?>> operators() {
        return operators;
    }

    /** Each DAG, by the path of the file or jar that holds it. */
    public List<Map.Entry<String, Node>> documents() {
        return documents;
    }

    /** What is wrong, by the path of the file that it keeps from loading. */
    public Map<String, List<Fault>> faults() {
        return faults;
    }

    private boolean scan(String path, Path jar, Map<String, String> candidates) {
        try {
            JarScanner.candidatesIn(jar).forEach(name -> candidates.putIfAbsent(name, path));
            return true;
        } catch (IOException _) {
            note(path, 0, "this is not a readable jar; build or download it again");
        } catch (BadInput e) {
            note(path, 0, String.valueOf(e.getMessage()));
        }
        return false;
    }

    private void compile(
            Map<String, String> sources,
            List<Path> jars,
            Map<String, String> environment,
            Map<String, String> candidates) {
        if (sources.isEmpty()) {
            return;
        }
        try {
            Compilations.Compiled compiled = new Compilations(environment).of(sources, jars);
            compiled.report().flaws().forEach(flaw -> note(flaw.path(), flaw.line(), flaw.message()));
            origins.putAll(compiled.report().origins());
            classPath.put(COMPILED, compiled.jar());
            folder.add(COMPILED, Files.readAllBytes(compiled.jar()));
            scan(COMPILED, compiled.jar(), candidates);
        } catch (IOException e) {
            throw new BadInput("its Java could not be compiled: " + e.getMessage(), e);
        }
    }

    private void inspect(String className, String path) {
        try {
            Class<?> type = Class.forName(className, false, classes);
            if (!classes.equals(type.getClassLoader())) {
                return;
            }
            if (type.isRecord() && Operator.class.isAssignableFrom(type)) {
                addOperator(type, path);
            }
            if (folder.loneFile().map(path::equals).orElse(true)) {
                DagMethod.of(type).forEach(method -> addDags(method, path));
            }
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
            note(
                    path,
                    0,
                    "the class " + className + " cannot be loaded (" + e
                            + "); put the jars that it needs beside it, or in lib/");
        }
    }

    private void addOperator(Class<?> type, String path) {
        if (Libraries.builtIn().operator(type.getName()).isPresent()) {
            note(
                    path,
                    0,
                    type.getName() + " is also the name of a built-in operator; rename it, or put it in a package");
        } else {
            operators.add(type);
        }
    }

    private void addDags(DagMethod method, String path) {
        try {
            DagDocuments trees = new DagDocuments(place -> shown(place.className(), place.file(), path));
            for (Dag dag : method.build()) {
                methods.put(dag.id(), method.name());
                trees.of(dag, fault -> note(path, fault))
                        .ifPresent(document -> documents.add(Map.entry(path, document)));
            }
        } catch (TaskFailure failure) {
            String owner = method.method().getDeclaringClass().getName();
            String message = String.valueOf(failure.getMessage()).replaceAll("\\s+", " ");
            note(
                    path,
                    Arrays.stream(requireNonNull(failure.getCause()).getStackTrace())
                            .filter(frame -> origins.containsKey(frame.getClassName())
                                    || frame.getClassName().equals(owner))
                            .findFirst()
                            .map(frame -> new Fault(
                                    shown(frame.getClassName(), String.valueOf(frame.getFileName()), path),
                                    Math.max(0, frame.getLineNumber()),
                                    message))
                            .orElseGet(() -> new Fault(folder.shown(path), 0, message)));
        }
    }

    /** A jar holds no sources, so a place in one is shown as {@code etl.jar!Etl.java}. */
    private String shown(String className, String file, String jar) {
        String source = origins.get(className);
        return source != null ? folder.shown(source) : folder.shown(jar) + "!" + file;
    }

    private void note(String path, int line, String message) {
        note(path, new Fault(folder.shown(path), line, message));
    }

    private void note(String path, Fault fault) {
        faults.computeIfAbsent(path, _ -> new ArrayList<>()).add(fault);
    }
}
