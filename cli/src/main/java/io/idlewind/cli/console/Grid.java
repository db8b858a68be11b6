package io.idlewind.cli.console;

import io.idlewind.api.TaskState;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.RunReports;
import io.idlewind.engine.Engine;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Cell;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs by tasks, from one query for the runs' records and one batch of the tries that are under way. */
final class Grid {
    private static final int MOST_RUNS = 200;

    /** One BatchGetItem. Any more that are with the workers show as queued. */
    private static final int MOST_TRIES_READ = 100;

    private final Engine engine;

    Grid(Engine engine) {
        this.engine = engine;
    }

    Fields page(Request request) {
        String dagId = request.text("dag");
        int limit = (int) request.number("limit", 25, 1, MOST_RUNS);
        Graph current = engine.catalog().graph(dagId);
        List<Run> found = request.optional("until")
                .map(runId -> engine.inspector().named(dagId, runId))
                .map(newest -> Stream.concat(
                                Stream.of(newest), engine.runs().beyond(newest.key(), true, limit).stream())
                        .toList())
                .orElseGet(() -> engine.runs().latest(dagId, null, limit + 1));
        List<Run> runs = found.subList(0, Math.min(limit, found.size()));

        Map<String, Fields> tasks = new LinkedHashMap<>();
        Map<String, Fields> groups = new LinkedHashMap<>();
        Set<String> versions = new HashSet<>();
        Stream.concat(Stream.of(current), runs.stream().map(Run::graph))
                .filter(graph -> versions.add(graph.hash()))
                .forEach(graph -> {
                    graph.nodes().forEach(node -> tasks.computeIfAbsent(node.id(), _ -> task(node, current)));
                    graph.dag()
                            .groups()
                            .forEach(group -> groups.putIfAbsent(
                                    group.id(),
                                    new Fields().with("group_id", group.id()).with("group", group.parent())));
                });
        List<String> taskIds = List.copyOf(tasks.keySet());
        Map<TryKey, TaskState> underWay = engine.inspector().underWay(runs, MOST_TRIES_READ);
        return new Fields()
                .with("tasks", tasks.values())
                .with("groups", groups.values())
                .with(
                        "runs",
                        runs.stream().map(run -> column(run, taskIds, underWay)).toList())
                .with("until", request.optional("until").orElse(null))
                .with("older", found.size() > limit ? found.get(limit).key().runId() : null);
    }

    private static Fields task(Node node, Graph current) {
        return new Fields()
                .with("task_id", node.id())
                .with("group", node.task().group())
                .with("mapped", node.isMapped())
                .with("removed", current.find(node.id()).isEmpty());
    }

    private static Fields column(Run run, List<String> taskIds, Map<TryKey, TaskState> underWay) {
        StringBuilder states = new StringBuilder();
        Fields mapped = new Fields();
        List<Integer> repeated = new ArrayList<>();
        for (String taskId : taskIds) {
            Node node = run.graph().find(taskId).orElse(null);
            if (node == null) {
                states.append(' ');
                continue;
            }
            boolean triedAgain;
            if (run.board().width(node) > 0) {
                List<Board.Stretch> stretches = run.board().stretches(node);
                triedAgain =
                        stretches.stream().anyMatch(stretch -> stretch.cell().tries() > 1);
                mapped.with(taskId, count(run, stretches, underWay));
                states.append('*');
            } else {
                Cell cell = run.board().cell(node, TaskRef.UNMAPPED);
                triedAgain = cell.tries() > 1;
                states.append(letter(stateOf(run, node, cell, underWay)));
            }
            if (triedAgain) {
                repeated.add(states.length() - 1);
            }
        }
        return RunReports.summary(run)
                .with("version", run.graph().hash())
                .with("states", states.toString())
                .with("mapped", mapped)
                .with("repeated", repeated);
    }

    private static TaskState stateOf(Run run, Node node, Cell cell, Map<TryKey, TaskState> underWay) {
        return cell.phase() == Phase.QUEUED
                ? underWay.getOrDefault(
                        new TryKey(run.key(), new TaskRef(node.id(), TaskRef.UNMAPPED), cell.tries()), TaskState.QUEUED)
                : cell.phase().state();
    }

    /** How many of the instances are in each state. */
    static Fields count(Run run, List<Board.Stretch> stretches, Map<TryKey, TaskState> underWay) {
        Map<TaskState, Integer> counts = new EnumMap<>(TaskState.class);
        for (Board.Stretch stretch : stretches) {
            if (stretch.cell().phase() == Phase.QUEUED) {
                run.triesOf(List.of(stretch))
                        .forEach(key -> counts.merge(underWay.getOrDefault(key, TaskState.QUEUED), 1, Integer::sum));
            } else {
                counts.merge(stretch.cell().phase().state(), stretch.size(), Integer::sum);
            }
        }
        Fields named = new Fields();
        counts.forEach((state, count) -> named.with(state.toString(), count));
        return named;
    }

    private static char letter(TaskState state) {
        return switch (state) {
            case NONE -> '.';
            case SCHEDULED -> 'c';
            case QUEUED -> 'q';
            case RUNNING -> 'r';
            case UP_FOR_RETRY -> 't';
            case UP_FOR_RESCHEDULE -> 'w';
            case SUCCESS -> 's';
            case FAILED -> 'f';
            case UPSTREAM_FAILED -> 'u';
            case SKIPPED -> 'k';
        };
    }
}
