package io.idlewind.engine.dag;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.limit.Limit;
import io.idlewind.engine.limit.Limiter;
import io.idlewind.engine.port.Ports;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Publishes definitions. All that they need is checked and stored before any DAG is switched over to them. */
public final class Deployer {
    /** What is to become of a DAG's schedule. */
    public enum Mode {
        /** The DAG is only made known, so that it can be run and triggered. One that is deployed stays as it is. */
        RUN_ONLY,
        /** The schedule starts with the slots that are due, as in Airflow. */
        WITH_PAST,
        /** The schedule starts with its next firing. */
        FROM_NOW
    }

    private final Ports ports;
    private final Catalog catalog;
    private final Graphs graphs;
    private final Limiter limiter;
    private final Assets assets;

    public Deployer(Ports ports, Catalog catalog, Graphs graphs, Limiter limiter, Assets assets) {
        this.ports = ports;
        this.catalog = catalog;
        this.graphs = graphs;
        this.limiter = limiter;
        this.assets = assets;
    }

    /** What {@link #deploy} would do. It changes nothing, and throws {@link BadInput} where that would. */
    public List<Plan> plan(Deployment deployment) {
        checkPools(deployment);
        Instant now = ports.time().now();
        return deployment.dags().stream()
                .map(dag -> {
                    Optional<DagRecord> record = catalog.find(dag.id());
                    Optional<Graph> deployed =
                            record.filter(DagRecord::deployed).map(old -> graphs.get(old.definition()));
                    return Plan.of(new Graph(Graphs.hashOf(dag), dag), record, deployed, now);
                })
                .toList();
    }

    /** Returns the stored definitions, by DAG id. */
    public Map<String, Graph> deploy(Deployment deployment, Mode mode) {
        checkPools(deployment);
        Bundle bundle = deployment.bundle();
        if (!ports.blobs().exists(Bundle.blobKey(bundle.hash()))) {
            ports.blobs().put(Bundle.blobKey(bundle.hash()), bundle.zip());
        }
        Map<String, Graph> stored = new LinkedHashMap<>();
        deployment.dags().forEach(dag -> stored.put(dag.id(), graphs.save(dag)));
        stored.values().forEach(graph -> publish(graph, mode));
        ports.store().sync();
        return stored;
    }

    /** Takes a DAG off its schedule, assets and events, and keeps its history. Deploying it again brings it back. */
    public void retire(String dagId) {
        catalog.get(dagId);
        catalog.table()
                .modify(
                        DagRecord.address(dagId),
                        dag -> new DagRecord(dag.definition(), false, true, dag.since(), dag.position(), null));
        ports.store().sync();
    }

    private void publish(Graph graph, Mode mode) {
        DagDefinition dag = graph.dag();
        boolean leaveAlone = mode == Mode.RUN_ONLY
                && catalog.find(dag.id()).filter(DagRecord::deployed).isPresent();
        capacities(graph).forEach((limit, capacity) -> {
            if (!leaveAlone || limiter.get(limit).isEmpty()) {
                limiter.resize(limit, capacity, null);
            }
        });
        assets.subscribe(dag);
        Instant now = ports.time().now();
        catalog.table()
                .update(DagRecord.address(dag.id()), old -> switched(old, graph, mode, now))
                .ifPresent(catalog.table()::remind);
    }

    private Optional<DagRecord> switched(Optional<DagRecord> old, Graph graph, Mode mode, Instant now) {
        DagRecord.Position position = old.map(DagRecord::position).orElse(DagRecord.Position.START);
        Optional<DagRecord> deployed = old.filter(DagRecord::deployed);
        if (mode == Mode.RUN_ONLY) {
            Instant since = old.map(DagRecord::since).orElse(now);
            return deployed.isPresent()
                    ? Optional.empty()
                    : Optional.of(new DagRecord(graph.hash(), false, false, since, position, null));
        }
        Schedule schedule = graph.dag().schedule();
        if (deployed.filter(dag -> graphs.get(dag.definition()).dag().schedule().equals(schedule))
                .isPresent()) {
            return deployed.map(
                    dag -> new DagRecord(graph.hash(), true, dag.paused(), dag.since(), position, dag.checkAt()));
        }
        Slot last = position.last();
        if (mode == Mode.FROM_NOW && schedule.repeats()) {
            last = Stream.concat(Stream.ofNullable(last), Plan.latestDue(graph, now).stream())
                    .max(Comparator.comparing(Slot::logicalDate))
                    .orElse(null);
        }
        boolean paused = deployed.map(DagRecord::paused).orElse(graph.dag().pausedOnCreation());
        Instant checkAt = paused || schedule.timing() == null ? null : now;
        return Optional.of(new DagRecord(
                graph.hash(), true, paused, now, new DagRecord.Position(last, null, position.open()), checkAt));
    }

    private static Map<String, Integer> capacities(Graph graph) {
        Map<String, Integer> capacities = new TreeMap<>();
        graph.runLimit()
                .ifPresent(limit ->
                        capacities.put(limit, requireNonNull(graph.dag().maxActiveRuns())));
        for (TaskDefinition task : graph.dag().tasks()) {
            if (task.capacity().maxPerDag() != null) {
                capacities.put(
                        Claim.instancesOf(graph.dag().id(), task.id()),
                        task.capacity().maxPerDag());
            }
        }
        return capacities;
    }

    /** A task whose pool is missing or too small would wait for ever. */
    private void checkPools(Deployment deployment) {
        Supplier<Map<String, Limit>> pools = Suppliers.memoize(limiter::pools);
        List<String> problems = new ArrayList<>();
        for (DagDefinition dag : deployment.dags()) {
            for (TaskDefinition task : dag.tasks()) {
                String name = task.capacity().pool();
                Limit pool = name == null ? null : pools.get().get(name);
                int slots = task.capacity().poolSlots();
                // An empty pool is how people hold tasks back on purpose.
                if (name != null && (pool == null || (pool.capacity() > 0 && pool.capacity() < slots))) {
                    String fault = pool == null
                            ? "there is no pool '" + name + "'"
                            : "pool '" + name + "' has fewer than the " + slots + " slots that '" + task.id()
                                    + "' needs";
                    problems.add(dag.origin().file() + ":" + task.line() + ": " + fault + "; run `"
                            + ports.host().command("pools", "set", name, "SLOTS") + "`");
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInput(String.join("\n", problems));
        }
    }
}
