package io.idlewind.cli.console;

import com.google.common.collect.Lists;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.diagram.Diagram;
import io.idlewind.cli.diagram.Diagrams;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.load.Problem;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every DAG with its recent runs. Those take a query for each DAG, so they are kept, and read again only for the DAGs
 * that are known to be moving and for a few of the rest in turn.
 */
final class Overview {
    private static final int RECENT_RUNS = 12;
    private static final int READERS = 16;
    private static final int QUIET_READS_METERED = 25;
    private static final int QUIET_READS_LOCAL = 100;

    /** The tick comes every minute, so only a longer wait says that something is wrong. */
    private static final Duration GRACE = Duration.ofMinutes(3);

    private record Seen(DagRecord record, Fields heading, List<Fields> runs, List<Run> unfinished, long turn) {}

    private final Installation installation;
    private final Engine engine;
    private final Supplier<List<Problem>> problems;
    private final Executor threads;
    private final Map<String, Seen> seen = new ConcurrentHashMap<>();
    private long turn;

    Overview(Installation installation, Supplier<List<Problem>> problems, Executor threads) {
        this.installation = installation;
        this.problems = problems;
        this.threads = threads;
        engine = installation.engine();
    }

    synchronized void forget(String dagId) {
        seen.remove(dagId);
    }

    Fields home(Request request) {
        int limit = (int) request.number("limit", Integer.MAX_VALUE, 1, Integer.MAX_VALUE);
        return new Fields()
                .with(
                        "problems",
                        problems.get().stream().map(Definitions::problem).toList())
                .with("dags", rows(List.copyOf(engine.catalog().first(limit).entrySet())));
    }

    Fields map(Request request) {
        Diagram whole = Diagrams.ofDags(inParallel(
                List.copyOf(engine.catalog().all().values()),
                record -> engine.graphs().get(record.definition()).dag()));
        return Drawing.of(request.optional("around").map(whole::around).orElse(whole));
    }

    private synchronized List<Fields> rows(List<Map.Entry<String, DagRecord>> records) {
        Map<String, List<RunKey>> unsettled = engine.runs().unsettled().collect(Collectors.groupingBy(RunKey::dagId));
        Set<String> quiet = seen.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> entry.getValue().turn()))
                .limit(installation.isRemote() ? QUIET_READS_METERED : QUIET_READS_LOCAL)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        // Locally the cost is in decoding runs, so DAGs far down the list start with one and get the rest in turn.
        boolean starting = !installation.isRemote() && seen.size() <= QUIET_READS_LOCAL;
        Set<String> top =
                records.stream().limit(QUIET_READS_LOCAL).map(Map.Entry::getKey).collect(Collectors.toSet());
        long now = ++turn;
        return inParallel(records, entry -> {
            String dagId = entry.getKey();
            Seen last = seen.get(dagId);
            if (last == null
                    || quiet.contains(dagId)
                    || unsettled.containsKey(dagId)
                    || !last.unfinished().isEmpty()
                    || !last.record().equals(entry.getValue())) {
                boolean hasty = starting && !top.contains(dagId) && !unsettled.containsKey(dagId);
                last = read(dagId, entry.getValue(), unsettled.getOrDefault(dagId, List.of()), hasty, now);
                seen.put(dagId, last);
            }
            return row(last);
        });
    }

    private Seen read(String dagId, DagRecord record, List<RunKey> unsettled, boolean hasty, long now) {
        List<Run> recent = engine.runs().latest(dagId, null, hasty ? 1 : RECENT_RUNS);
        // The oldest is the likeliest to be late, and may have dropped out of the recent ones.
        Optional<Run> oldest = unsettled.stream()
                .min(Comparator.comparing(RunKey::logicalDate))
                .filter(key -> recent.stream().noneMatch(run -> run.key().equals(key)))
                .flatMap(engine.runs()::get);
        List<Run> unfinished = Stream.concat(recent.stream(), oldest.stream())
                .filter(run -> !run.state().isFinal())
                .toList();
        return new Seen(
                record,
                DagPages.heading(engine, record),
                recent.stream().map(Overview::brief).toList(),
                unfinished,
                hasty ? 0 : now);
    }

    private Fields row(Seen dag) {
        Instant now = installation.now();
        Graph graph = engine.graphs().get(dag.record().definition());
        Optional<Fields> late = dag.unfinished().stream()
                .flatMap(run ->
                        RunPages.lateness(run, now).map(reason -> late(run.key().runId(), reason)).stream())
                .findFirst()
                .or(() -> isOverdue(dag.record(), graph, now)
                        ? Optional.of(late(null, "a scheduled run is overdue"))
                        : Optional.empty());
        Fields row = new Fields();
        dag.heading().forEach(row::with);
        return row.with("active_runs", dag.unfinished().size())
                .with("late", late.orElse(null))
                .with("runs", dag.runs());
    }

    private static boolean isOverdue(DagRecord dag, Graph graph, Instant now) {
        Instant limit = now.minus(GRACE);
        return dag.isActive()
                && dag.since().isBefore(limit)
                && !(graph.dag().schedule().timing() instanceof Schedule.Continuous)
                && Optional.ofNullable(dag.position().next())
                        .or(() -> Plan.due(graph, dag.position().last(), limit).findFirst())
                        .filter(slot -> slot.runAfter().isBefore(limit))
                        .isPresent();
    }

    private static Fields late(@Nullable String runId, String reason) {
        return new Fields().with("run_id", runId).with("reason", reason);
    }

    private static Fields brief(Run run) {
        return new Fields()
                .with("run_id", run.key().runId())
                .with("logical_date", run.key().logicalDate())
                .with("run_state", run.state())
                .with("start_date", run.record().life().startedAt())
                .with("end_date", run.record().life().endedAt())
                .with("failed_tasks", run.board().census().of(Phase.FAILED));
    }

    /** On a stack nearly all the time goes in waiting for replies. */
    private <T, R> List<R> inParallel(List<T> items, Function<T, R> read) {
        if (!installation.isRemote()) {
            return items.stream().map(read).toList();
        }
        List<CompletableFuture<List<R>>> parts = Lists.partition(items, items.size() / READERS + 1).stream()
                .map(part -> CompletableFuture.supplyAsync(
                        () -> part.stream().map(read).toList(), threads))
                .toList();
        return parts.stream().flatMap(part -> part.join().stream()).toList();
    }
}
