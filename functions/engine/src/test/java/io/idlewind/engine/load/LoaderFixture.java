package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.TaskDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

/** A folder of files, and a loader that knows the {@link SampleLibrary}. */
abstract class LoaderFixture {
    static final Instant NOW = Instant.parse("2024-03-15T06:30:00Z");
    static final ClassLoader SAMPLES = new URLClassLoader(
            new URL[] {LoaderFixture.class.getResource("/load/")}, LoaderFixture.class.getClassLoader());
    static final String ONE_TASK = "tasks: {a: {operator: EmptyOperator}}";

    final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    Path write(String path, String content) {
        try {
            Path file = folder.resolve(path);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Loaded load(Path path) {
        return new DagLoader(environment, NOW, _ -> Extension.Additions.of(SAMPLES)).load(path);
    }

    Loaded load(String yaml) {
        write("dag.yaml", yaml);
        return load(folder);
    }

    /** The one DAG of a file that has no problem. */
    DagDefinition dag(String yaml) {
        Loaded loaded = load(yaml);
        assertThat(loaded.problems()).isEmpty();
        assertThat(loaded.deployment().dags()).hasSize(1);
        return loaded.deployment().dags().getFirst();
    }

    /** A DAG of one task, given the DAG's other keys in flow style. */
    DagDefinition dagWith(String keys) {
        return dag("d: {" + keys + ", " + ONE_TASK + "}");
    }

    /** A task, given its keys in flow style. */
    TaskDefinition task(String keys) {
        return dag("d: {tasks: {a: {" + keys + "}}}").tasks().getFirst();
    }

    static TaskDefinition task(DagDefinition dag, String id) {
        return dag.tasks().stream()
                .filter(task -> task.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    static Map<String, List<String>> edges(DagDefinition dag) {
        return dag.tasks().stream().collect(Collectors.toMap(TaskDefinition::id, TaskDefinition::upstream));
    }

    static List<String> ids(Loaded loaded) {
        return loaded.deployment().dags().stream().map(DagDefinition::id).toList();
    }

    List<String> report(Loaded loaded) {
        return loaded.report().stream()
                .map(line -> line.replace(folder + "/", ""))
                .toList();
    }

    List<String> report(String yaml) {
        return report(load(yaml));
    }
}
