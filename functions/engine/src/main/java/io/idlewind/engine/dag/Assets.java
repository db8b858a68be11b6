package io.idlewind.engine.dag;

import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.flow.Requester;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts the DAGs that are scheduled on assets. Each update counts once for each of them, however often it is delivered:
 * its id stays in the DAG's record until a marker for it has been stored.
 */
public final class Assets {
    public static final String PARTITION = "assets";

    private record Marker(String uri) {}

    private final Ports ports;
    private final Catalog catalog;
    private final Graphs graphs;
    private final Runs runs;
    private final Starter starter;
    private final Table<Marker> markers;
    private final Table<AssetWatch> watches;

    public Assets(Ports ports, Catalog catalog, Graphs graphs, Runs runs, Starter starter) {
        this.ports = ports;
        this.catalog = catalog;
        this.graphs = graphs;
        this.runs = runs;
        this.starter = starter;
        markers = new Table<>(ports, Marker.class);
        watches = new Table<>(ports, AssetWatch.class, watch -> Optional.ofNullable(watch.checkAt()));
    }

    public static Set<String> urisOf(Schedule.@Nullable AssetCondition condition) {
        Set<String> uris = new TreeSet<>();
        if (condition != null) {
            uris.addAll(condition.uris());
            condition.nested().forEach(nested -> uris.addAll(urisOf(nested)));
        }
        return uris;
    }

    /** The assets that have been updated since a DAG's last run on them. */
    public Set<String> updatedFor(String dagId) {
        return watches.value(address(dagId)).orElse(AssetWatch.NONE).updated();
    }

    /** A subscription is never taken back: one that the DAG's definition no longer bears out is passed over. */
    void subscribe(DagDefinition dag) {
        urisOf(dag.schedule().assets())
                .forEach(uri -> markers.create(new Key(subscribersOf(uri), dag.id()), new Marker(uri)));
    }

    /** Tells the subscribers that are not paused of one update. */
    public void update(String uri, String updateId, RunKey cause) {
        for (Stored<Marker> subscription : markers.all(subscribersOf(uri))) {
            String dagId = subscription.key().sort();
            if (listening(dagId)
                    .filter(graph -> urisOf(graph.dag().schedule().assets()).contains(uri))
                    .isPresent()) {
                count(dagId, uri, updateId, cause);
                check(address(dagId));
            }
        }
    }

    /** Starts a run if the DAG's condition is met. While its last run is still queued, updates gather for the next. */
    public void check(Key key) {
        Optional<Graph> graph = listening(key.sort());
        Instant now = ports.time().now();
        watches.modify(key, watch -> decide(watch, graph, now));
        AssetWatch watch = watches.value(key).orElse(AssetWatch.NONE);
        Instant firing = watch.firing();
        if (firing != null) {
            RunKey run = starter.start(Starter.Request.ofSlot(
                            graph.orElseGet(() -> catalog.graph(key.sort())),
                            RunType.ASSET_TRIGGERED,
                            Slot.at(firing),
                            firing,
                            Map.of(),
                            Requester.ofRecord(PARTITION, key, watch.cause())))
                    .run();
            watches.modify(key, latest -> firing.equals(latest.firing()) ? latest.fired(run, now) : latest)
                    .ifPresent(watches::remind);
        }
    }

    private AssetWatch decide(AssetWatch watch, Optional<Graph> graph, Instant now) {
        if (watch.firing() != null) {
            return watch;
        }
        RunKey last = watch.lastRun();
        boolean met = graph.map(Graph::dag)
                .map(dag -> dag.schedule().assets())
                .filter(condition -> isMet(condition, watch.updated()))
                .isPresent();
        if (!met) {
            return watch.waiting(null);
        }
        boolean queued = last != null && runs.states(List.of(last)).get(last) == RunState.QUEUED;
        return queued ? watch.waiting(now.plus(Table.TICK)) : watch.fire(now, now.plus(Table.TICK));
    }

    private void count(String dagId, String uri, String updateId, RunKey cause) {
        Key marker = new Key("asset-update/" + dagId, updateId);
        Instant soon = ports.time().now().plus(Table.TICK);
        watches.update(address(dagId), found -> {
            AssetWatch watch = found.orElse(AssetWatch.NONE);
            return watch.unmarked().contains(updateId) || markers.get(marker).isPresent()
                    ? Optional.empty()
                    : Optional.of(watch.counting(uri, updateId, cause, soon));
        });
        markers.create(marker, new Marker(uri));
        watches.modify(address(dagId), watch -> watch.marked(updateId));
    }

    private Optional<Graph> listening(String dagId) {
        return catalog.find(dagId).filter(dag -> !dag.paused()).map(dag -> graphs.get(dag.definition()));
    }

    private static boolean isMet(Schedule.AssetCondition condition, Set<String> updated) {
        Stream<Boolean> parts = Stream.concat(
                condition.uris().stream().map(updated::contains),
                condition.nested().stream().map(nested -> isMet(nested, updated)));
        return !updated.isEmpty() && (condition.all() ? parts.allMatch(met -> met) : parts.anyMatch(met -> met));
    }

    private static String subscribersOf(String uri) {
        return "asset/" + Digest.of(uri);
    }

    private static Key address(String dagId) {
        return new Key(PARTITION, dagId);
    }
}
