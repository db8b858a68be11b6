package io.idlewind.engine.load;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.load.tree.YamlReader;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The YAML files of one load, each parsed once. */
final class Documents {
    private final DagFolder folder;
    private final Map<String, String> environment;
    private final Problems problems;
    private final Map<String, Optional<List<Node>>> parsed = new HashMap<>();

    Documents(DagFolder folder, Map<String, String> environment, Problems problems) {
        this.folder = folder;
        this.environment = environment;
        this.problems = problems;
    }

    static boolean isYaml(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        return name.endsWith(".yaml") || name.endsWith(".yml");
    }

    /** The documents of a file; nothing if it cannot be parsed, which is noted. */
    Optional<List<Node>> read(String path) {
        return parsed.computeIfAbsent(
                path,
                _ -> problems.attempt(() -> {
                    try {
                        return YamlReader.read(folder.shown(path), folder.read(path), environment, problems::warn);
                    } catch (BadInput _) {
                        throw new Fault(folder.shown(path), 0, "the file cannot be read; check its permissions");
                    }
                }));
    }

    /** The one document of a file that a DAG relies on. If it is broken, that is a fault of the user too. */
    Node require(String path, Node user) {
        List<Node> documents = read(path)
                .orElseThrow(() -> user.fault(folder.shown(path) + " is needed here but is broken; correct it"));
        if (documents.size() > 1) {
            throw documents.get(1).fault("this file must hold one YAML document; remove the ---");
        }
        return documents.isEmpty() ? Node.of(null, folder.shown(path), 1) : documents.get(0);
    }
}
