package io.idlewind.engine.load;

import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.tree.Budget;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the DAGs in a folder's files, with their defaults merged in and their factories expanded. */
final class DagFinder {
    private static final List<String> DAG_MARKS = List.of("tasks", "task_groups", "default_args", "schedule_interval");

    private final DagFolder folder;
    private final Documents documents;
    private final Defaults defaults;
    private final Factories factories;
    private final Problems problems;
    private final List<Found> found = new ArrayList<>();

    /**
     * One DAG, not yet compiled.
     *
     * @param path of its file in the bundle
     */
    record Found(String id, String path, Node body) {}

    DagFinder(DagFolder folder, Documents documents, Problems problems) {
        this.folder = folder;
        this.documents = documents;
        this.problems = problems;
        defaults = new Defaults(folder, documents);
        factories = new Factories(folder, documents);
    }

    List<Found> find(List<Map.Entry<String, Node>> further) {
        List<Map.Entry<String, Node>> sources = new ArrayList<>();
        for (String path : candidates()) {
            documents.read(path).orElse(List.of()).forEach(document -> sources.add(Map.entry(path, document)));
        }
        // Factories go first, since only they can tell which files are their configurations.
        sources.sort(Comparator.comparing(source -> !hasFactory(source.getValue())));
        for (Map.Entry<String, Node> source : sources) {
            if (!factories.isConfiguration(source.getKey())) {
                problems.check(() -> search(
                        source.getKey(), source.getValue(), folder.loneFile().isPresent()));
            }
        }
        further.forEach(source -> problems.check(() -> search(source.getKey(), source.getValue(), true)));
        return found;
    }

    /** The YAML and JSON files that the DAGs found were made from. */
    Set<String> definitionFiles() {
        Set<String> homes = found.stream().map(Found::path).collect(Collectors.toSet());
        return folder.paths().stream()
                .filter(path -> (homes.contains(path) && Documents.isYaml(path))
                        || Defaults.isDefaultsFile(path)
                        || factories.isConfiguration(path))
                .collect(Collectors.toSet());
    }

    private List<String> candidates() {
        Optional<String> lone = folder.loneFile();
        if (lone.isEmpty()) {
            return folder.paths().stream()
                    .filter(path -> Documents.isYaml(path) && !Defaults.isDefaultsFile(path))
                    .toList();
        }
        String path = lone.get();
        if (path.endsWith(".py") || Defaults.isDefaultsFile(path)) {
            problems.error(new Fault(
                    folder.shown(path), 1, "this is not a DAG file; give a YAML file of DAGs, or its folder"));
            return List.of();
        }
        return path.endsWith(".java") || path.endsWith(".jar") ? List.of() : List.of(path);
    }

    private static boolean hasFactory(Node document) {
        return document.isMap() && document.map().values().stream().anyMatch(entry -> entry.has("for_each"));
    }

    private void search(String path, Node document, boolean certain) {
        if (holdsTasks(document.get("tasks"))) {
            throw document.get("tasks")
                    .fault("tasks stands at the top of the file; put the DAG's id there, and indent its keys below it");
        }
        if (!document.isMap()) {
            if (certain && !document.isNull()) {
                throw document.mustBe("a map from each DAG's id to its keys");
            }
            return;
        }
        Map<String, Node> inherited = Map.of();
        boolean marked = certain || document.map().values().stream().anyMatch(DagFinder::looksLikeDag);
        if (marked || document.map().values().stream().anyMatch(DagFinder::hasDagKey)) {
            inherited = defaults.of(path, document);
        }
        if (!marked && !inherited.containsKey("tasks")) {
            return;
        }
        Budget copies = new Budget();
        for (Map.Entry<String, Node> entry : document.map().entrySet()) {
            if (isDag(entry.getKey(), entry.getValue())) {
                copies.spendOn(document.with(inherited), entry.getValue());
                add(path, entry.getKey(), entry.getValue(), inherited);
            }
        }
    }

    private void add(String path, String id, Node body, Map<String, Node> inherited) {
        Problems own = problems.about(id);
        own.check(() -> {
            for (Factories.Named dag :
                    factories.dags(new Factories.Named(id, Defaults.applyTo(body, inherited)), path, own)) {
                found.add(new Found(dag.name(), path, dag.body()));
            }
        });
    }

    /** A key such as {@code .retrying} or {@code x-common} only holds anchors. */
    private static boolean isDag(String key, Node body) {
        return !key.equals("default")
                && !key.equals("task_groups")
                && !key.startsWith(".")
                && (!key.startsWith("x-") || body.has("tasks"));
    }

    private static boolean looksLikeDag(Node entry) {
        return DAG_MARKS.stream().anyMatch(entry::has)
                || (hasDagKey(entry) && entry.map().values().stream().anyMatch(DagFinder::holdsTasks))
                || holdsTasks(entry.get("task"));
    }

    private static boolean hasDagKey(Node entry) {
        return entry.isMap() && entry.map().keySet().stream().anyMatch(Keys.DAG::has);
    }

    private static boolean holdsTasks(Node node) {
        return (node.isMap() ? node.map().values() : node.list())
                .stream().anyMatch(task -> task.has("operator") || task.has("decorator"));
    }
}
