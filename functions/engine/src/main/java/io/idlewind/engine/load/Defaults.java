package io.idlewind.engine.load;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.tree.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a DAG inherits: its file's {@code default} block, then each {@code defaults.yml} from the nearest outwards. */
final class Defaults {
    private static final String ARGS = "default_args";
    private static final List<String> FILE_NAMES = List.of("defaults.yml", "defaults.yaml");

    private final DagFolder folder;
    private final Documents documents;
    private final Map<String, List<String>> filesByFolder = new HashMap<>();

    Defaults(DagFolder folder, Documents documents) {
        this.folder = folder;
        this.documents = documents;
    }

    static boolean isDefaultsFile(String path) {
        return FILE_NAMES.contains(path.substring(DagFolder.folderOf(path).length()));
    }

    /** All that the DAGs of a document inherit. */
    Map<String, Node> of(String path, Node document) {
        Map<String, Node> defaults = Map.of();
        for (String file : filesByFolder.computeIfAbsent(DagFolder.folderOf(path), this::filesFor)) {
            Node content = documents.require(file, document);
            Node layer = content.has("default") && content.map().size() == 1 ? content.get("default") : content;
            Map<String, Node> merged = layered(layer, defaults);
            Node tags = defaults.get("tags");
            if (tags != null && layer.has("tags")) {
                merged.put(
                        "tags",
                        tags.with(Stream.concat(tags.list().stream(), layer.get("tags").list().stream())
                                .toList()));
            }
            defaults = merged;
        }
        return layered(document.get("default"), defaults);
    }

    /** The outermost first. A part of a folder named {@code dags} gets the same defaults as it does in the whole. */
    private List<String> filesFor(String inner) {
        Path top = folder.root();
        while (top != null && !top.endsWith("dags")) {
            top = top.getParent();
        }
        Path outermost = requireNonNullElse(top, folder.root());
        List<String> files = new ArrayList<>();
        for (Path at = folder.root().resolve(inner); at != null && at.startsWith(outermost); at = at.getParent()) {
            FILE_NAMES.stream()
                    .map(at::resolve)
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .ifPresent(file -> files.add(0, folder.resolve("", file.toString())));
        }
        return files;
    }

    private static Map<String, Node> layered(Node strong, Map<String, Node> weak) {
        Map<String, Node> merged = over(strong.map(), weak, Keys.DAG);
        Node weakArgs = weak.get(ARGS);
        if (weakArgs != null && strong.has(ARGS)) {
            merged.put(ARGS, strong.get(ARGS).with(over(strong.get(ARGS).map(), weakArgs.map(), Keys.TASK)));
        }
        return merged;
    }

    /** The entries of both, where one of the strong replaces the weak's under any spelling. */
    static Map<String, Node> over(Map<String, Node> strong, Map<String, Node> weak, Keys keys) {
        Map<String, Node> merged = new LinkedHashMap<>(weak);
        if (!weak.isEmpty()) {
            Set<String> replaced = strong.keySet().stream().map(keys::canonical).collect(Collectors.toSet());
            merged.keySet().removeIf(key -> replaced.contains(keys.canonical(key)));
        }
        merged.putAll(strong);
        return merged;
    }

    /** A DAG with its defaults merged in, map by map at any depth. */
    static Node applyTo(Node dag, Map<String, Node> defaults) {
        if (defaults.isEmpty()) {
            return dag;
        }
        Map<String, Node> merged = over(dag.map(), defaults, Keys.DAG);
        defaults.forEach((key, weak) -> {
            // A schedule is one value, however it is written.
            if (dag.has(key) && !Keys.DAG.canonical(key).equals("schedule")) {
                merged.put(key, deep(dag.get(key), weak, key.equals(ARGS) ? 0 : key.equals("tasks") ? 1 : -1));
            }
        });
        return dag.with(merged);
    }

    /** Merges two values, in which a task's keys stand so many levels down. */
    private static Node deep(Node strong, Node weak, int levelsToTask) {
        if (levelsToTask == 1 && (strong.isList() || weak.isList()) && amends(byId(strong), byId(weak))) {
            return deep(byId(strong), byId(weak), levelsToTask);
        }
        if (!strong.isMap() || !weak.isMap() || Typed.is(strong) || Typed.is(weak)) {
            return strong;
        }
        Map<String, Node> merged =
                levelsToTask == 0 ? over(strong.map(), weak.map(), Keys.TASK) : new LinkedHashMap<>(weak.map());
        strong.map().forEach((key, value) -> {
            boolean whole = levelsToTask == 0
                    && Keys.TASK.find(key) != null
                    && !List.of("params", "partial", "expand").contains(key);
            merged.put(key, whole ? value : deep(value, weak.get(key), levelsToTask - 1));
        });
        return strong.with(merged);
    }

    /** A list of tasks replaces the default's, unless one of them is only some keys of a task there. */
    private static boolean amends(Node tasks, Node defaults) {
        return tasks.map().entrySet().stream()
                .anyMatch(task -> defaults.has(task.getKey())
                        && !task.getValue().has("operator")
                        && !task.getValue().has("decorator"));
    }

    /** Tasks as a map; an empty one if an id is missing or repeated, which is reported later. */
    private static Node byId(Node tasks) {
        if (tasks.isMap()) {
            return tasks;
        }
        Map<String, Node> byId = new LinkedHashMap<>();
        tasks.list().stream()
                .filter(task -> task.get("task_id").isText())
                .forEach(task -> byId.put(task.get("task_id").text(), task));
        return tasks.with(byId.size() == tasks.list().size() ? byId : Map.of());
    }
}
