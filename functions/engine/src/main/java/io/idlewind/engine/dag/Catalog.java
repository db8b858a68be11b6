package io.idlewind.engine.dag;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.flow.Driver;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The DAGs that this installation knows. */
public final class Catalog {
    private final Ports ports;
    private final Graphs graphs;
    private final Runs runs;
    private final Driver driver;
    private final Table<DagRecord> table;

    public Catalog(Ports ports, Graphs graphs, Runs runs, Driver driver) {
        this.runs = runs;
        this.driver = driver;
        this.ports = ports;
        this.graphs = graphs;
        table = new Table<>(ports, DagRecord.class, dag -> Optional.ofNullable(dag.checkAt()));
    }

    Table<DagRecord> table() {
        return table;
    }

    public Optional<DagRecord> find(String dagId) {
        return dagId.isEmpty() || dagId.length() > Limits.ID_CHARS
                ? Optional.empty()
                : table.value(DagRecord.address(dagId));
    }

    public DagRecord get(String dagId) {
        return find(dagId)
                .orElseThrow(() -> new BadInput("there is no DAG '" + dagId + "'; check the id, or publish it with `"
                        + ports.host().command("deploy", "PATH") + "`"));
    }

    /** A DAG's current definition. */
    public Graph graph(String dagId) {
        return graph(get(dagId));
    }

    public Graph graph(DagRecord dag) {
        return graphs.get(dag.definition());
    }

    /** The next DAG in order of id; the first if there is none to follow. */
    public Optional<String> idAfter(@Nullable String dagId) {
        return table.query(new Store.Range(DagRecord.PARTITION, dagId, null, false), 2).stream()
                .map(dag -> dag.key().sort())
                .filter(id -> !id.equals(dagId))
                .findFirst();
    }

    /** Every DAG, in order of id. */
    public Map<String, DagRecord> all() {
        return first(Integer.MAX_VALUE);
    }

    /** The first DAGs, in order of id. */
    public Map<String, DagRecord> first(int limit) {
        Map<String, DagRecord> dags = new LinkedHashMap<>();
        table.query(Store.Range.all(DagRecord.PARTITION), limit)
                .forEach(dag -> dags.put(dag.key().sort(), dag.value()));
        return dags;
    }

    public boolean isPaused(String dagId) {
        return find(dagId).filter(DagRecord::holdsRuns).isPresent();
    }

    public void setPaused(String dagId, boolean paused) {
        setPaused(Set.of(dagId), paused);
    }

    /** As in Airflow, a paused DAG starts no runs and no tasks, and the tasks that are running go on. */
    public void setPaused(Set<String> dagIds, boolean paused) {
        dagIds.forEach(this::get);
        Instant now = ports.time().now();
        for (String dagId : dagIds) {
            table.modify(DagRecord.address(dagId), dag -> dag.withPaused(paused, now))
                    .ifPresent(table::remind);
        }
        // A run that this misses finds out when it is next swept.
        for (Run run : runs.unsettled(dagIds)) {
            boolean held = isPaused(run.key().dagId());
            driver.advance(run, draft -> draft.followPause(held), Set.of(), false);
        }
        ports.store().sync();
    }
}
