package io.idlewind.engine.load;

import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.bundle.Glob;
import io.idlewind.engine.load.tree.Budget;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Expands {@code for_each} on DAGs, groups and tasks. */
final class Factories {
    private static final String FOR_EACH = "for_each";

    private final DagFolder folder;
    private final Documents documents;
    private final Set<String> configurations = new HashSet<>();

    /** A DAG, group or task under its name. */
    record Named(String name, Node body) {}

    Factories(DagFolder folder, Documents documents) {
        this.folder = folder;
        this.documents = documents;
    }

    /** Whether a file gave items to some factory, and so is no DAG file. */
    boolean isConfiguration(String path) {
        return configurations.contains(path);
    }

    /**
     * The DAGs that one entry of a file stands for. In each, {@code tasks} and {@code task_groups} are lists at every
     * level, whose items hold their names.
     */
    List<Named> dags(Named entry, String path, Problems problems) {
        Expansion expansion = new Expansion(DagFolder.folderOf(path));
        List<Named> dags = new ArrayList<>();
        for (Named dag : expansion.repeat(entry, problems)) {
            Problems own = problems.about(dag.name());
            checkName(dag, "dag_id", own);
            Node body = expansion.members(dag.body(), own);
            if (own.errors() == 0) {
                dags.add(new Named(dag.name(), body));
            }
        }
        return dags;
    }

    /** The work on one entry, under one budget. */
    private final class Expansion {
        private final String base;
        private final Budget budget = new Budget();
        private final Map<String, Substitution> substitutions = new HashMap<>();

        Expansion(String base) {
            this.base = base;
        }

        Node members(Node owner, Problems problems) {
            Map<String, Node> entries = new LinkedHashMap<>(owner.map());
            entries.computeIfPresent("tasks", (_, tasks) -> listed(tasks, "task_id", problems));
            entries.computeIfPresent("task_groups", (_, groups) -> {
                List<Node> each = listed(groups, "group_name", problems).list();
                return groups.with(
                        each.stream().map(group -> members(group, problems)).toList());
            });
            return owner.with(entries);
        }

        private Node listed(Node collection, String nameKey, Problems problems) {
            List<Node> members = new ArrayList<>();
            for (Named entry : problems.attempt(() -> entriesOf(collection, nameKey, problems))
                    .orElse(List.of())) {
                for (Named member : repeat(entry, problems)) {
                    Map<String, Node> entries =
                            new LinkedHashMap<>(member.body().map());
                    checkName(member, nameKey, problems);
                    checkName(member, "group_id", problems);
                    entries.remove("group_id");
                    entries.put(nameKey, member.body().with(member.name()));
                    members.add(member.body().with(entries));
                }
            }
            return collection.with(members);
        }

        private List<Named> entriesOf(Node collection, String nameKey, Problems problems) {
            List<Named> entries = new ArrayList<>();
            if (!collection.isList()) {
                collection.map().forEach((name, body) -> entries.add(new Named(name, body)));
                return entries;
            }
            for (Node body : collection.list()) {
                Node name = body.get(body.has("group_id") && !body.has(nameKey) ? "group_id" : nameKey);
                if (name.isNull()) {
                    problems.error(body, "this item of " + collection.key() + " has no " + nameKey + "; add one");
                } else {
                    problems.check(() -> entries.add(new Named(name.text(), body)));
                }
            }
            return entries;
        }

        /** An item that is at fault is noted and passed over, so that the others still load. */
        List<Named> repeat(Named entry, Problems problems) {
            Node body = entry.body();
            if (!body.isMap() && !body.isNull()) {
                problems.error(body.mustBe("a map"));
                return List.of();
            }
            if (!body.has(FOR_EACH)) {
                if (body.has("as")) {
                    problems.warn(body.get("as"), "as has no effect without for_each; add that, or remove it");
                }
                return List.of(entry);
            }
            List<Named> copies = new ArrayList<>();
            problems.check(() -> {
                Substitution substitution = substitutions.computeIfAbsent(
                        Substitution.variableOf(body), name -> new Substitution(name, budget));
                Map<String, Node> entries = new LinkedHashMap<>(body.map());
                entries.keySet().removeAll(Set.of(FOR_EACH, "as"));
                Node template = body.with(entries);
                for (Node item : items(body.get(FOR_EACH), problems)) {
                    problems.check(() -> copies.add(new Named(
                            substitution.name(entry.name(), body, item), substitution.apply(template, item))));
                    if (budget.isSpent()) {
                        copies.clear();
                        return;
                    }
                }
            });
            return List.copyOf(copies);
        }

        private List<Node> items(Node source, Problems problems) {
            if (!source.isText()) {
                return itemsOf(source);
            }
            String path = folder.resolve(base, source.text());
            if (Files.isRegularFile(folder.root().resolve(path))) {
                configurations.add(path);
                return itemsOf(documents.require(path, source));
            }
            List<Node> items = new ArrayList<>();
            for (String file : filesAt(path, source)) {
                configurations.add(file);
                String stem = file.substring(DagFolder.folderOf(file).length(), file.lastIndexOf('.'));
                problems.check(() -> items.add(named(stem, documents.require(file, source))));
            }
            return items;
        }
    }

    /** As in dag-factory, the key that an entry stands under beats an id inside it. */
    private static void checkName(Named entry, String key, Problems problems) {
        Node inner = entry.body().get(key);
        if (inner.isText() && !inner.text().equals(entry.name())) {
            problems.warn(inner, key + " has no effect, as the id is '" + entry.name() + "'; make the two agree");
        }
    }

    private static List<Node> itemsOf(Node source) {
        if (source.isMap()) {
            return source.map().entrySet().stream()
                    .map(entry -> named(entry.getKey(), entry.getValue()))
                    .toList();
        }
        if (!source.isList()) {
            throw source.mustBe("a list, a map, or the path of a file or folder");
        }
        return source.list();
    }

    /** An item of a map or folder knows its key as {@code name}, and a lone value under it as {@code value}. */
    private static Node named(String name, Node item) {
        Map<String, Node> entries =
                new LinkedHashMap<>(item.isMap() || item.isNull() ? item.map() : Map.of("value", item));
        entries.putIfAbsent("name", item.with(name));
        return item.with(entries);
    }

    /** The YAML and JSON files directly in a folder, or those that a pattern such as {@code tables/eu_*.yaml} matches. */
    private List<String> filesAt(String path, Node source) {
        boolean whole = Files.isDirectory(folder.root().resolve(path));
        String parent = whole ? path : DagFolder.folderOf(path);
        Pattern wanted = Pattern.compile(whole ? ".*" : Glob.regex(path.substring(parent.length())));
        Fault none = source.fault("for_each finds no YAML or JSON file at '" + source.text()
                + "'; give a path from this file's folder, or a list");
        try (Stream<Path> entries = Files.list(folder.root().resolve(parent))) {
            List<String> files = entries.filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString())
                    .filter(name ->
                            !name.startsWith(".") && wanted.matcher(name).matches() && !Defaults.isDefaultsFile(name))
                    .filter(name -> Documents.isYaml(name) || name.endsWith(".json"))
                    .map(name -> folder.resolve(parent, name))
                    .filter(file -> !folder.shown(file).equals(source.file()))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw none;
            }
            return files;
        } catch (IOException _) {
            throw none;
        }
    }
}
