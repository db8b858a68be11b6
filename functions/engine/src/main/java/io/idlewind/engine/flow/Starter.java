package io.idlewind.engine.flow;

import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.common.Values;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Draft;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.schedule.Timetable;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Creates runs, exactly one for each id, however often it is asked and wherever it is cut short. */
public final class Starter {
    /** A request for a run, whose SLAs and deadline count from {@code dueAt}. */
    public record Request(
            Graph graph, String runId, RunType type, Slot slot, Instant dueAt, Map<String, Object> conf, Requester by) {
        /** For a run that is named after its slot. */
        public static Request ofSlot(
                Graph graph, RunType type, Slot slot, Instant dueAt, Map<String, Object> conf, Requester by) {
            return new Request(graph, Timetable.runId(type, slot), type, slot, dueAt, conf, by);
        }
    }

    /** The run that has the id. {@code created} is false if another request made it. */
    public record Started(RunKey run, boolean created) {}

    private final Ports ports;
    private final Graphs graphs;
    private final Driver driver;
    private final Predicate<String> isPaused;
    private final Table<Origin> origins;
    private final Table<RunKey> consequences;

    public Starter(Ports ports, Graphs graphs, Driver driver, Predicate<String> isPaused) {
        this.isPaused = isPaused;
        this.ports = ports;
        this.graphs = graphs;
        this.driver = driver;
        origins = new Table<>(ports, Origin.class);
        consequences = new Table<>(ports, RunKey.class);
    }

    public Started start(Request request) {
        return start(request, isPaused);
    }

    /** For a caller that has just read whether the DAG is paused. */
    public Started start(Request request, Predicate<String> isPaused) {
        Instant now = ports.time().now();
        Requester by = request.by();
        RunKey key = new RunKey(request.graph().dag().id(), request.slot().logicalDate(), request.runId());
        RunRecord.Header header = new RunRecord.Header(
                request.type(), request.slot(), now, !request.conf().isEmpty(), by.ignoresPause(), by.parent());
        Origin proposed = new Origin(
                key, request.graph().hash(), header, request.dueAt(), Values.asStored(request.conf()), by.name());
        Key address = Origin.address(key.dagId(), key.runId());
        Origin origin = origins.create(address, proposed)
                .or(() -> origins.get(address))
                .orElseThrow()
                .value();
        if (by.cause() != null) {
            consequences.create(new Key(causedBy(by.cause()), origin.run().toString()), origin.run());
            ports.host().runCaused(by.cause(), origin.run());
        }
        Draft first = Draft.first(origin.run(), graphs.get(origin.definition()), origin.header(), origin.dueAt(), now);
        first.followPause(isPaused.test(key.dagId()));
        // Also for a request that lost: the one that won may have died just here.
        driver.create(first);
        return new Started(origin.run(), origin.creator().equals(by.name()));
    }

    public Optional<Origin> origin(String dagId, String runId) {
        return runId.isEmpty() || runId.length() > Limits.ID_CHARS
                ? Optional.empty()
                : origins.value(Origin.address(dagId, runId))
                        .filter(origin -> origin.run().runId().equals(runId));
    }

    public Map<String, Object> conf(Run run) {
        return run.record().header().hasConf()
                ? Values.asStored(origin(run.key().dagId(), run.key().runId())
                        .orElseThrow()
                        .conf())
                : Map.of();
    }

    /** The runs that a run's tasks have started, by a trigger or through an asset. */
    public List<RunKey> consequences(RunKey run) {
        return consequences.all(causedBy(run)).stream().map(Stored::value).toList();
    }

    /** Frees the id of a run that is being removed. */
    public void forget(RunKey run) {
        consequences.all(causedBy(run)).forEach(consequences::delete);
        origins.get(Origin.address(run.dagId(), run.runId()))
                .filter(origin -> origin.value().run().equals(run))
                .ifPresent(origins::delete);
    }

    private static String causedBy(RunKey run) {
        return "caused/" + run;
    }
}
