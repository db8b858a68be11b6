package io.idlewind.engine.load;

import com.google.common.base.Suppliers;
import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.bundle.PythonSource;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks the Python files that callables live in, each once. */
final class PythonFiles {
    private final DagFolder folder;
    private final Map<String, PythonSource> sources = new HashMap<>();
    private final Supplier<Boolean> hasAirflow;

    PythonFiles(DagFolder folder, Map<String, String> environment) {
        this.folder = folder;
        hasAirflow = Suppliers.memoize(() -> InstalledAirflow.isPresent(environment));
    }

    /** The bundle's file for a module, if it has one. Otherwise the module may still be installed. */
    Optional<String> fileOf(String module, String dagFolder) {
        String path = module.replace('.', '/');
        return Stream.of(
                        dagFolder + path + ".py",
                        dagFolder + path + "/__init__.py",
                        path + ".py",
                        path + "/__init__.py")
                .filter(folder.paths()::contains)
                .findFirst();
    }

    void requireFunction(String path, String function, Node place) {
        if (!source(path).mayDefine(function)) {
            throw place.fault(folder.shown(path) + " has no function '" + function + "'; "
                    + Spelling.advice(function, source(path).functions(), "define it there"));
        }
    }

    Set<String> parametersOf(String path, String function) {
        return source(path).parametersOf(function);
    }

    /** Names the imports from Airflow that will fail, in these files and in the bundle's files that they import. */
    void checkImports(Set<String> paths, String dagFolder, Problems problems) {
        Set<String> seen = new HashSet<>(paths);
        Deque<String> unread = new ArrayDeque<>(paths);
        while (!unread.isEmpty()) {
            String path = unread.pop();
            for (PythonSource.Import imported : source(path).imports()) {
                if (!(imported.dotted() + ".").startsWith("airflow.")) {
                    imported.files(path, dagFolder).stream()
                            .filter(file -> folder.paths().contains(file) && seen.add(file))
                            .forEach(unread::add);
                } else if (!AirflowImports.resolves(imported)) {
                    boolean sure = imported.certain() && paths.contains(path) && !hasAirflow.get();
                    String message = hasAirflow.get()
                            ? " needs Airflow, which this machine's Python has; see that the workers' has it too"
                            : " cannot be imported without Airflow; " + AirflowImports.alternative(imported.dotted());
                    problems.add(
                            sure ? Problem.Severity.TASK_ERROR : Problem.Severity.WARNING,
                            new Fault(folder.shown(path), imported.line(), imported.dotted() + message));
                }
            }
        }
    }

    private PythonSource source(String path) {
        return sources.computeIfAbsent(path, _ -> new PythonSource(folder.text(path)));
    }
}
