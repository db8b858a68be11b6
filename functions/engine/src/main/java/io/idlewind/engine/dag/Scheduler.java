package io.idlewind.engine.dag;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.dag.DagRecord.Position;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.flow.Requester;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.limit.Limit;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.schedule.Timetable;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each due slot of a schedule its run: the slot is stored, then its run is created, then the schedule moves on. */
public final class Scheduler {
    /** With catch-up off, a slot that is found this late is still run. After a longer outage only the latest is. */
    private static final Duration TOLERANCE = Duration.ofMinutes(10);

    /** How many writes one check makes before it hands over to the next, so that other DAGs get their turn. */
    private static final int TURN = 50;

    private final Ports ports;
    private final Table<DagRecord> dags;
    private final Graphs graphs;
    private final Runs runs;
    private final Starter starter;
    private final Notices notices;

    public Scheduler(Ports ports, Catalog catalog, Graphs graphs, Runs runs, Starter starter, Notices notices) {
        this.ports = ports;
        dags = catalog.table();
        this.graphs = graphs;
        this.runs = runs;
        this.starter = starter;
        this.notices = notices;
    }

    /** Creates the runs that are due, as far as {@code max_active_runs} allows, and notes when to look again. */
    public void check(Key key) {
        Optional<Stored<DagRecord>> found = dags.get(key);
        Stored<DagRecord> written = null;
        for (int turn = 0; found.isPresent() && found.get().value().isActive(); turn++) {
            if (turn == TURN) {
                ports.queue().send(List.of(Envelope.of(new Message.Check(key, true))));
                return;
            }
            DagRecord next = step(key, found.get());
            if (next.equals(found.get().value())) {
                break;
            }
            Optional<Stored<DagRecord>> replaced = dags.replace(found.get(), next);
            written = replaced.orElse(null);
            found = replaced.or(() -> dags.get(key));
        }
        if (written != null) {
            dags.remind(written);
        }
    }

    /** Starts one slot of a definition's schedule, whether or not it is deployed. With no parent it ignores a pause. */
    public Starter.Started start(Graph graph, Slot slot, Instant dueAt, @Nullable Key parent) {
        Requester schedule = new Requester("schedule", parent == null, parent, null);
        return starter.start(Starter.Request.ofSlot(graph, RunType.SCHEDULED, slot, dueAt, Map.of(), schedule));
    }

    private DagRecord step(Key key, Stored<DagRecord> stored) {
        DagRecord dag = stored.value();
        Instant now = ports.time().now();
        Graph graph = graphs.get(dag.definition());
        Position position = dag.position();
        Slot next = position.next();
        boolean fresh = next != null
                && (graph.dag().schedule().catchup()
                        || !dueAt(dag, next).plus(TOLERANCE).isBefore(now));
        if (next != null && fresh && next.runAfter().isAfter(now)) {
            return dag.at(position, next.runAfter());
        }
        List<RunKey> open = unfinished(position.open());
        if (open.size() >= mostOpen(graph)) {
            return blocked(stored, graph, open, now);
        }
        if (next == null || !fresh) {
            Optional<Slot> slot = next == null
                    ? graph.timetable().next(position.last(), now)
                    : Optional.of(graph.timetable().due(next, now));
            if (slot.isEmpty() || !slot.get().equals(next)) {
                return dag.at(
                        new Position(position.last(), slot.orElse(null), open),
                        slot.map(Slot::runAfter).orElse(null));
            }
        }
        Slot slot = requireNonNull(next);
        RunKey run = start(graph, slot, dueAt(dag, slot), key).run();
        open = Stream.concat(open.stream(), Stream.of(run)).distinct().toList();
        // A schedule that is on time keeps its next slot, so that lateness within the tolerance loses none.
        boolean onTime = !slot.runAfter().isBefore(dag.since())
                && !(graph.dag().schedule().timing() instanceof Schedule.Continuous);
        Slot following = onTime ? graph.timetable().next(slot, slot.runAfter()).orElse(null) : null;
        return dag.at(new Position(slot, following, open), following == null ? now : following.runAfter());
    }

    /** As in Airflow, no run is made while the DAG has its fill; with catch-up off, the latest slot is taken up after. */
    private DagRecord blocked(Stored<DagRecord> stored, Graph graph, List<RunKey> open, Instant now) {
        DagRecord dag = stored.value();
        Slot last = dag.position().last();
        Optional<Slot> waiting =
                last == null ? Optional.empty() : graph.timetable().next(last, last.runAfter());
        if (waiting.isEmpty()) {
            return dag.at(new Position(last, null, open), null);
        }
        Slot slot = waiting.get();
        boolean continuous = graph.dag().schedule().timing() instanceof Schedule.Continuous;
        if (!continuous && slot.runAfter().isAfter(now)) {
            return dag.at(new Position(last, slot, open), slot.runAfter());
        }
        Instant check =
                stored.checkAt() == null || stored.isDueAt(now) ? now.plus(Table.TICK) : requireNonNull(dag.checkAt());
        Duration deadline = graph.dag().deadline();
        if (deadline != null && !continuous) {
            Instant late = dueAt(dag, slot).plus(deadline);
            if (late.isAfter(now)) {
                check = late.isBefore(check) ? late : check;
            } else if (!graph.dag().schedule().catchup() || !slot.runAfter().isBefore(dag.since())) {
                RunKey run = new RunKey(graph.dag().id(), slot.logicalDate(), Timetable.runId(RunType.SCHEDULED, slot));
                Notice.Subject subject = new Notice.Subject(run, graph.hash(), RunType.SCHEDULED, slot, null, 0);
                notices.postForRun(subject, graph.dag(), RunRecord.Owed.deadline(deadline));
            }
        }
        return dag.at(new Position(last, null, open), check);
    }

    private List<RunKey> unfinished(List<RunKey> open) {
        Map<RunKey, RunState> states = runs.states(open);
        return open.stream()
                .filter(run -> !states.getOrDefault(run, RunState.SUCCESS).isFinal())
                .toList();
    }

    /** How many unfinished runs the schedule may have before it waits. */
    public static int mostOpen(Graph graph) {
        boolean continuous = graph.dag().schedule().timing() instanceof Schedule.Continuous;
        return continuous
                ? 1
                : Math.min(requireNonNullElse(graph.dag().maxActiveRuns(), Limit.MAX_HOLDERS), Limit.MAX_HOLDERS);
    }

    private static Instant dueAt(DagRecord dag, Slot slot) {
        return slot.runAfter().isBefore(dag.since()) ? dag.since() : slot.runAfter();
    }
}
