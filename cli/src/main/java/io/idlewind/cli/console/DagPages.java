package io.idlewind.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.idlewind.cli.control.DagReports;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.diagram.Diagrams;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Param;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** What the API says of a DAG's definition. */
final class DagPages {
    private static final int RUNS_SEARCHED_FOR_VERSIONS = 200;

    private final Engine engine;

    DagPages(Engine engine) {
        this.engine = engine;
    }

    static Fields heading(Engine engine, DagRecord record) {
        return DagReports.summary(engine, record)
                .with(
                        "name",
                        engine.graphs().get(record.definition()).dag().display().name());
    }

    Fields dag(Request request) {
        String dagId = request.text("dag");
        DagRecord record = engine.catalog().get(dagId);
        Graph graph = engine.graphs().get(record.definition());
        Schedule schedule = graph.dag().schedule();
        Fields params = new Fields();
        graph.dag().params().forEach((name, param) -> params.with(name, param(name, param)));
        return heading(engine, record)
                .with("version", graph.hash())
                .with("doc", graph.dag().display().doc())
                .with("timezone", schedule.zone().getId())
                .with("repeats", schedule.repeats())
                .with("params", params)
                .with("why", RunPages.explanation(engine.why().dag(dagId)))
                .with(
                        "backfills",
                        engine.backfills().of(dagId).entrySet().stream()
                                .filter(entry -> !entry.getValue().hasEnded())
                                .map(entry -> DagReports.backfill(entry.getKey(), entry.getValue()))
                                .toList());
    }

    Fields graph(Request request) {
        Set<String> open = Set.copyOf(request.names("open"));
        return Drawing.of(
                Diagrams.ofTasks(versionAskedFor(request), group -> open.contains(group) || open.contains("*")));
    }

    Fields source(Request request) {
        Graph graph = versionAskedFor(request);
        DagDefinition.Origin origin = graph.dag().origin();
        return new Fields()
                .with("version", graph.hash())
                .with("file", origin.file())
                .with("line", origin.line())
                .with("text", textOf(origin));
    }

    /** The current definition and those of recent runs, newest first, each compared with the one after it. */
    Fields versions(Request request) {
        Graph current = engine.catalog().graph(request.text("dag"));
        Map<String, List<Run>> uses = new LinkedHashMap<>(Map.of(current.hash(), new ArrayList<>()));
        engine.runs().latest(current.dag().id(), null, RUNS_SEARCHED_FOR_VERSIONS).stream()
                .sorted(Comparator.comparing((Run run) -> run.record().header().createdAt())
                        .reversed())
                .forEach(run -> uses.computeIfAbsent(versionOf(run, current).hash(), _ -> new ArrayList<>())
                        .add(run));

        List<String> hashes = List.copyOf(uses.keySet());
        List<Fields> versions = new ArrayList<>();
        for (int i = 0; i < hashes.size(); i++) {
            List<Run> runs = requireNonNull(uses.get(hashes.get(i)));
            Set<String> tasks = taskIds(hashes.get(i));
            Set<String> earlier = taskIds(hashes.get(Math.min(i + 1, hashes.size() - 1)));
            versions.add(new Fields()
                    .with("version", hashes.get(i))
                    .with("current", i == 0)
                    .with("runs", runs.size())
                    .with(
                            "last_run_id",
                            runs.isEmpty() ? null : runs.getFirst().key().runId())
                    .with(
                            "first_used",
                            runs.isEmpty()
                                    ? null
                                    : runs.getLast().record().header().createdAt())
                    .with("added", List.copyOf(Sets.difference(tasks, earlier)))
                    .with("removed", List.copyOf(Sets.difference(earlier, tasks))));
        }
        return new Fields().with("versions", versions);
    }

    private Set<String> taskIds(String hash) {
        return engine.graphs().get(hash).nodes().stream().map(Node::id).collect(Collectors.toCollection(TreeSet::new));
    }

    private Graph versionAskedFor(Request request) {
        String dagId = request.text("dag");
        Graph current = engine.catalog().graph(dagId);
        return request.optional("run")
                .map(runId -> versionOf(engine.inspector().named(dagId, runId), current))
                .orElse(current);
    }

    /** An edit to another DAG in the folder gives a definition a new hash, but is no new version to a person. */
    static Graph versionOf(Run run, Graph current) {
        return current.runsAs(run.graph()) ? current : run.graph();
    }

    /** Null for a DAG that was compiled from Java. The zip is read as a stream, so that nothing is left on this disk. */
    private @Nullable String textOf(DagDefinition.Origin origin) {
        try (ZipInputStream zip = new ZipInputStream(
                engine.ports().blobs().open(Bundle.blobKey(origin.bundle())).orElseGet(InputStream::nullInputStream))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().equals(origin.file()) && !origin.file().endsWith(".class")) {
                    return new String(zip.readAllBytes(), UTF_8);
                }
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Fields param(String name, Param param) {
        return new Fields()
                .with("default", Outputs.displayed(name, param.value()))
                .with("required", param.required())
                .with("sensitive", Sensitive.isName(name))
                .with("description", param.description())
                .with("schema", param.schema());
    }
}
