package io.idlewind.engine.load;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.bundle.NamedFiles;
import io.idlewind.engine.load.bundle.Zip;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Loads a DAG file, or a folder of them. It reports every fault at once, and one bad DAG never hides a good one. */
public final class DagLoader {
    private final Map<String, String> environment;
    private final Instant now;
    private final Extension extension;

    /**
     * A loader of YAML and Java.
     *
     * @param environment gives {@code $NAME} its value
     * @param now what relative dates count from
     */
    public DagLoader(Map<String, String> environment, Instant now) {
        this(environment, now, new JavaExtension(environment));
    }

    public DagLoader(Map<String, String> environment, Instant now, Extension extension) {
        this.environment = environment;
        this.now = now;
        this.extension = extension;
    }

    /** Never throws for bad input: a missing path is a problem like any other. */
    public Loaded load(Path fileOrFolder) {
        Problems problems = new Problems();
        Deployment deployment;
        try {
            deployment = load(DagFolder.open(fileOrFolder, environment), problems);
        } catch (BadInput e) {
            problems.error(new Fault(fileOrFolder.toString(), 0, String.valueOf(e.getMessage())));
            deployment = new Deployment(List.of(), new Bundle("", new Zip(new TreeMap<>())));
        }
        if (deployment.dags().isEmpty() && problems.sorted().stream().noneMatch(Problem::isError)) {
            problems.error(
                    new Fault(
                            fileOrFolder.toString(),
                            Files.isDirectory(fileOrFolder) ? 0 : 1,
                            "there is no DAG here; a DAG file is YAML that maps each DAG's id to its tasks, or Java with a static method that takes nothing and returns a Dag"));
        }
        return new Loaded(deployment, problems.sorted());
    }

    private Deployment load(DagFolder folder, Problems problems) {
        Extension.Additions additions = extension.additionsTo(folder);
        problems.addAll(additions.problems());
        Documents documents = new Documents(folder, environment, problems);
        DagFinder finder = new DagFinder(folder, documents, problems);
        List<DagFinder.Found> found = finder.find(additions.documents());

        completeBundle(folder, found, problems);
        Bundle bundle = folder.bundle();
        TaskFiles taskFiles = new TaskFiles(folder, finder.definitionFiles());

        Workspace workspace = new Workspace(
                folder,
                documents,
                new OperatorFinder(additions.classes(), additions.operators()),
                new PythonFiles(folder, environment),
                now);
        Set<String> repeated = repeatedIds(found, problems);
        List<DagDefinition> dags = new ArrayList<>();
        for (DagFinder.Found dag : found) {
            Problems own = problems.about(dag.id());
            DagDefinition.Origin origin = new DagDefinition.Origin(
                    bundle.hash(),
                    taskFiles.digestFor(dag.body()),
                    dag.path(),
                    dag.body().line());
            own.attempt(() -> new DagCompiler(dag, workspace, own).compile(origin))
                    .filter(_ -> own.errors() == 0 && !repeated.contains(dag.id()))
                    .ifPresent(dags::add);
        }
        dags.sort(Comparator.comparing(DagDefinition::id));
        new CrossChecks(dags, found, problems, now).run();
        return new Deployment(List.copyOf(dags), bundle);
    }

    private static void completeBundle(DagFolder folder, List<DagFinder.Found> dags, Problems problems) {
        folder.leftOut()
                .forEach((path, reason) -> problems.add(
                        mayHoldDags(path) && folder.loneFile().isEmpty()
                                ? Problem.Severity.ERROR
                                : Problem.Severity.WARNING,
                        new Fault(folder.shown(path), 0, "this is left out, as " + reason)));
        if (!folder.isPartial()) {
            return;
        }
        NamedFiles named = new NamedFiles(folder);
        for (DagFinder.Found dag : dags) {
            String home = DagFolder.folderOf(dag.path());
            List<String> folders = new ArrayList<>(List.of(home));
            dag.body()
                    .get("template_searchpath")
                    .forEachText(path -> folder.locateFolder(home, path.text()).ifPresent(folders::add));
            dag.body().forEachText(text -> named.includeFrom(text.text(), folders));
        }
        if (folder.isCrowded() && !folder.isLoneJar()) {
            problems.warn(
                    new Fault(
                            folder.shown(folder.loneFile().orElse("")),
                            0,
                            "its folder is shared or large, so only the files that it names are bundled; give it a folder of its own to bundle the rest"));
        }
    }

    /** To go on without such a file or folder would make its DAGs look deleted. */
    private static boolean mayHoldDags(String path) {
        return Documents.isYaml(path) || DagFolder.folderOf(path).equals(path);
    }

    /** Neither of two DAGs with one id loads, since either could be the stale copy. */
    private static Set<String> repeatedIds(List<DagFinder.Found> dags, Problems problems) {
        Map<String, Node> first = new HashMap<>();
        Set<String> repeated = new HashSet<>();
        for (DagFinder.Found dag : dags) {
            Node other = first.putIfAbsent(dag.id(), dag.body());
            if (other != null) {
                repeated.add(dag.id());
                problems.about(dag.id()).error(dag.body(), Outline.repeated("DAG", dag.id(), other, dag.body()));
            }
        }
        return repeated;
    }
}
