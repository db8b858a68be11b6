package io.idlewind.cli.control;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.load.Problem;
import io.idlewind.engine.load.bundle.DagFolder;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps what is deployed in step with a file or folder. A DAG that stops loading keeps its last good version. */
public final class Reloader {
    /** What one load changed, and the faults that it met. */
    public record News(List<String> deployed, List<String> retired, List<Problem> problems) {}

    private final Installation installation;
    private final Deployments deployments;
    private final Path path;
    private final Map<String, String> environment;
    private final Deployer.Mode mode;
    private final Map<String, Graph> definitions = new TreeMap<>();
    private @Nullable String loaded;
    private @Nullable String lastSeen;
    private volatile List<Problem> problems = List.of();

    public Reloader(Installation installation, Path path, Map<String, String> environment, Deployer.Mode mode) {
        this.installation = installation;
        this.path = path;
        this.environment = environment;
        this.mode = mode;
        deployments = new Deployments(installation);
    }

    /** The faults of the latest load. Any thread may ask. */
    public List<Problem> problems() {
        return problems;
    }

    /** Loads at the first call, and then whenever a change has stood still since the call before, so is not half saved. */
    public Optional<News> refresh() {
        String seen = fingerprint();
        boolean due = loaded == null || (!seen.equals(loaded) && seen.equals(lastSeen));
        lastSeen = seen;
        if (!due) {
            return Optional.empty();
        }
        loaded = seen;
        return Optional.of(reload());
    }

    private News reload() {
        Loaded all = Definitions.load(path, environment, installation.now());
        List<Problem> found = new ArrayList<>(all.problems());
        Set<String> ready = Set.copyOf(all.readiness().ready());
        List<DagDefinition> sound = all.deployment().dags().stream()
                .filter(dag -> ready.contains(dag.id()))
                .toList();
        Map<String, Graph> stored = sound.isEmpty()
                ? Map.of()
                : deployments.storeEach(
                        new Deployment(sound, all.deployment().bundle()),
                        mode,
                        (dag, refusal) -> found.addAll(problemsOf(dag, refusal)));
        problems = List.copyOf(found);

        List<String> deployed = new ArrayList<>();
        stored.forEach((id, graph) -> {
            Graph before = definitions.put(id, graph);
            if (before == null || !before.runsAs(graph)) {
                deployed.add(id);
            }
        });
        // A DAG that seems to be gone may be in a file that could not be read.
        List<String> gone = all.hasErrors()
                ? List.of()
                : definitions.keySet().stream()
                        .filter(id -> !ready.contains(id))
                        .toList();
        gone.forEach(deployments::retire);
        gone.forEach(definitions::remove);
        return new News(deployed, gone, problems);
    }

    private static List<Problem> problemsOf(DagDefinition dag, BadInput refusal) {
        String file = dag.origin().file();
        Pattern located = Pattern.compile(Pattern.quote(file) + ":(\\d+): (.*)");
        return String.valueOf(refusal.getMessage())
                .lines()
                .map(fault -> {
                    Matcher parts = located.matcher(fault);
                    return parts.matches()
                            ? new Problem(
                                    file,
                                    Integer.parseInt(parts.group(1)),
                                    Problem.Severity.ERROR,
                                    parts.group(2),
                                    dag.id())
                            : new Problem(file, dag.origin().line(), Problem.Severity.ERROR, fault, dag.id());
                })
                .toList();
    }

    /** Of the files, and of the pools, since a new one may let a DAG in. */
    private String fingerprint() {
        StringBuilder state = new StringBuilder();
        installation
                .engine()
                .limiter()
                .pools()
                .forEach((name, pool) -> state.append(name).append(pool.capacity()));
        try {
            DagFolder folder = DagFolder.open(path, environment);
            for (String name : folder.paths()) {
                File file = folder.root().resolve(name).toFile();
                state.append(name).append(' ').append(file.length()).append(' ').append(file.lastModified());
            }
        } catch (BadInput e) {
            state.append(e.getMessage());
        }
        return Digest.of(state);
    }
}
