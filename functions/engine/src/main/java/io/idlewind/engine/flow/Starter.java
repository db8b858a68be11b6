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
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Creates runs, exactly one for each id, however often it is asked and wherever it is cut short. */
public final class Starter {
    /**
     * A request for a run.
     *
     * @param dueAt what its SLAs and deadline count from
     * @param ignoresPause whether it runs even while its DAG is paused
     * @param parent a record to check when it ends
     * @param cause the run whose task asked for it
     */
    public record Request(
            Graph graph,
            String runId,
            RunType type,
            Slot slot,
            Instant dueAt,
            Map<String, Object> conf,
            String creator,
            boolean ignoresPause,
            @Nullable Key parent,
            @Nullable RunKey cause) {}

    /** The run that has the id. {@code created} is false if another creator's request made it. */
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
        Instant now = ports.time().now();
        RunKey key = new RunKey(request.graph().dag().id(), request.slot().logicalDate(), request.runId());
        RunRecord.Header header = new RunRecord.Header(
                request.type(),
                request.slot(),
                now,
                !request.conf().isEmpty(),
                request.ignoresPause(),
                request.parent());
        Origin proposed = new Origin(
                key,
                request.graph().hash(),
                header,
                request.dueAt(),
                Values.asStored(request.conf()),
                request.creator());
        Key address = Origin.address(key.dagId(), key.runId());
        Origin origin = origins.create(address, proposed)
                .or(() -> origins.get(address))
                .orElseThrow()
                .value();
        if (request.cause() != null) {
            consequences.create(new Key(causedBy(request.cause()), origin.run().toString()), origin.run());
            ports.host().runCaused(request.cause(), origin.run());
        }
        Draft first = Draft.first(origin.run(), graphs.get(origin.definition()), origin.header(), origin.dueAt(), now);
        first.followPause(isPaused.test(key.dagId()));
        // Also for a request that lost: the one that won may have died just here.
        driver.create(first);
        return new Started(origin.run(), origin.creator().equals(request.creator()));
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
