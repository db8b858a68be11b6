package io.idlewind.engine.dag;

import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.flow.Requester;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.flow.Supervisor;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.limit.Limit;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts backfills and keeps them going. They leave the schedule's position alone. */
public final class Backfills {
    private static final int MAX_SLOTS = 1_000_000;
    private static final int TURN = 50;

    private final Ports ports;
    private final Catalog catalog;
    private final Graphs graphs;
    private final Runs runs;
    private final Starter starter;
    private final Supervisor supervisor;
    private final Table<Backfill> table;

    public Backfills(Ports ports, Catalog catalog, Graphs graphs, Runs runs, Starter starter, Supervisor supervisor) {
        this.ports = ports;
        this.catalog = catalog;
        this.graphs = graphs;
        this.runs = runs;
        this.starter = starter;
        this.supervisor = supervisor;
        table = new Table<>(ports, Backfill.class, backfill -> Optional.ofNullable(backfill.checkAt()));
    }

    /** The slots that an order covers. Those that are not due yet are left to the schedule. */
    public Stream<Slot> slots(Backfill.Order order) {
        Graph graph = catalog.graph(order.dagId());
        if (!graph.dag().schedule().repeats()) {
            throw new BadInput("DAG '" + order.dagId()
                    + "' has no repeating schedule to backfill; use `idlewind trigger --logical-date`");
        }
        if (Triggers.checkDate(order.to()).isBefore(Triggers.checkDate(order.from()))) {
            throw new BadInput("the backfill ends before it starts; swap the dates");
        }
        Instant now = ports.time().now();
        return graph.timetable()
                .between(order.from(), order.to())
                .takeWhile(slot -> !slot.runAfter().isAfter(now));
    }

    /** Stores a backfill of the DAG's current definition, and returns its id. */
    public String start(Backfill.Order order) {
        if (order.concurrency() < 1 || order.concurrency() > Limit.MAX_HOLDERS) {
            throw new BadInput("a backfill's concurrency is 1 to " + Limit.MAX_HOLDERS);
        }
        Graph graph = catalog.graph(order.dagId());
        Triggers.checkConf(graph, order.conf());
        Instant last = order.from();
        long total = 0;
        for (Iterator<Slot> slots = slots(order).iterator(); slots.hasNext(); total++) {
            last = slots.next().logicalDate();
            if (total == MAX_SLOTS) {
                throw new BadInput("the range holds more than " + MAX_SLOTS + " runs; backfill it in parts");
            }
        }
        Instant now = ports.time().now();
        String id = RunKey.sortable(now) + "-"
                + HexFormat.of().toHexDigits((short) ports.host().random());
        Backfill.Order due =
                new Backfill.Order(order.dagId(), order.from(), last, order.concurrency(), order.rerun(), order.conf());
        Backfill backfill = new Backfill(
                graph.hash(),
                due,
                total == 0 ? null : order.from(),
                List.of(),
                new Backfill.Progress(total, 0, 0, 0),
                now);
        table.create(address(order.dagId(), id), backfill).ifPresent(table::remind);
        ports.store().sync();
        return id;
    }

    /** A DAG's backfills by id, oldest first. */
    public Map<String, Backfill> of(String dagId) {
        Map<String, Backfill> all = new LinkedHashMap<>();
        table.all(Backfill.KIND + dagId).forEach(stored -> all.put(stored.key().sort(), stored.value()));
        return all;
    }

    public Optional<Backfill> get(String dagId, String id) {
        return table.value(address(dagId, id));
    }

    /** Starts no more of a backfill's runs, and cancels those that are going. */
    public void cancel(String dagId, String id) {
        table.modify(
                address(dagId, id),
                old -> new Backfill(old.definition(), old.order(), null, old.open(), old.progress(), old.checkAt()));
        Backfill stopped =
                get(dagId, id).orElseThrow(() -> new BadInput("DAG '" + dagId + "' has no backfill '" + id + "'"));
        stopped.open().forEach(run -> supervisor.cancel(run, RunState.FAILED));
        check(address(dagId, id));
        ports.store().sync();
    }

    /** Counts the runs that have ended and starts others in their place. */
    public void check(Key key) {
        table.get(key).filter(stored -> !stored.value().hasEnded()).ifPresent(stored -> {
            Backfill next = step(stored);
            boolean settled =
                    next.equals(stored.value()) || table.replace(stored, next).isPresent();
            boolean hasRoom =
                    next.cursor() != null && next.open().size() < next.order().concurrency();
            // A run that ended before it was listed here, or that the schedule made, calls no one.
            boolean unheard = !next.open().equals(stored.value().open())
                    && runs.states(next.open()).values().stream().anyMatch(RunState::isFinal);
            if (!settled || hasRoom || unheard) {
                ports.queue().send(List.of(Envelope.of(new Message.Check(key, true))));
            }
        });
    }

    private Backfill step(Stored<Backfill> stored) {
        Backfill backfill = stored.value();
        Backfill.Order order = backfill.order();
        Map<RunKey, RunState> states = runs.states(backfill.open());
        List<RunKey> open = new ArrayList<>(backfill.open());
        open.removeIf(run -> states.getOrDefault(run, RunState.SUCCESS).isFinal());

        Graph graph = graphs.get(backfill.definition());
        Instant cursor = backfill.cursor();
        int kept = 0;
        if (cursor != null) {
            Iterator<Slot> slots = graph.timetable().between(cursor, order.to()).iterator();
            for (int taken = 0; taken < TURN && open.size() < order.concurrency() && slots.hasNext(); taken++) {
                Optional<RunKey> run = take(stored.key(), order, graph, slots.next());
                run.ifPresent(open::add);
                kept += run.isPresent() ? 0 : 1;
            }
            cursor = slots.hasNext() ? slots.next().logicalDate() : null;
        }

        Backfill.Progress was = backfill.progress();
        Backfill.Progress progress = new Backfill.Progress(
                was.total(),
                was.succeeded() + Collections.frequency(states.values(), RunState.SUCCESS),
                was.failed() + Collections.frequency(states.values(), RunState.FAILED),
                was.kept() + kept);
        Instant now = ports.time().now();
        Instant checkAt = stored.isDueAt(now) ? now.plus(Table.TICK) : backfill.checkAt();
        return new Backfill(
                backfill.definition(),
                order,
                cursor,
                open,
                progress,
                cursor == null && open.isEmpty() ? null : checkAt);
    }

    /** The run to wait for; empty if the slot keeps the run that it has. */
    private Optional<RunKey> take(Key backfill, Backfill.Order order, Graph graph, Slot slot) {
        Requester by = Requester.ofRecord(backfill.sort(), backfill, null);
        Starter.Started started = starter.start(Starter.Request.ofSlot(
                graph, RunType.BACKFILL, slot, ports.time().now(), order.conf(), by));
        if (started.created()) {
            return Optional.of(started.run());
        }
        Run existing = runs.get(started.run()).orElseThrow();
        if (backfill.equals(existing.record().header().parent())) {
            return Optional.of(existing.key());
        }
        return order.rerun().repeats(existing.state()) && supervisor.rerun(existing.key(), graph, backfill)
                ? Optional.of(existing.key())
                : Optional.empty();
    }

    private static Key address(String dagId, String id) {
        return new Key(Backfill.KIND + dagId, id);
    }
}
