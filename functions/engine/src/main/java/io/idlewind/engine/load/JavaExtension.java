package io.idlewind.engine.load;

import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.jvm.JavaCode;
import io.idlewind.engine.load.jvm.JavaFiles;
import java.util.List;
import java.util.Map;

/** Adds a folder's Java to what is loaded. A folder with none loads nothing more than this class and its chooser. */
record JavaExtension(Map<String, String> environment) implements Extension {
    @Override
    public Additions additionsTo(DagFolder folder) {
        if (!JavaFiles.areIn(folder)) {
            return Additions.of(JavaExtension.class.getClassLoader());
        }
        JavaCode code = new JavaCode(folder, environment);
        // A broken neighbour matters to a lone file only if that needs it, and then the file has a fault of its own.
        boolean fatal = folder.loneFile().map(code.faults()::containsKey).orElse(true);
        List<Problem> problems = code.faults().values().stream()
                .flatMap(List::stream)
                .map(fault -> new Problem(
                        fault.file(),
                        fault.line(),
                        fatal ? Problem.Severity.ERROR : Problem.Severity.WARNING,
                        fault.message(),
                        null))
                .toList();
        return new Additions(code.classes(), code.operators(), code.documents(), problems);
    }
}
