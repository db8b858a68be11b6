package io.idlewind.cli.control;

import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.load.Problem;
import io.idlewind.engine.schedule.Timetable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads DAG files for the commands. */
public final class Definitions {
    private Definitions() {}

    public static Loaded load(Path fileOrFolder, Map<String, String> environment, Instant now) {
        return new DagLoader(environment, now).load(fileOrFolder);
    }

    /**
     * The DAG with this id, or else the only one. Faults in other DAGs do not stand in its way.
     *
     * @throws BadInput with every fault found, if it did not load
     */
    public static DagDefinition choose(Loaded loaded, @Nullable String dagId) {
        List<DagDefinition> dags = loaded.deployment().dags();
        List<DagDefinition> matching = dags.stream()
                .filter(dag -> dagId == null || dag.id().equals(dagId))
                .toList();
        boolean someLeftOut =
                loaded.problems().stream().anyMatch(problem -> problem.severity() == Problem.Severity.ERROR);
        if (matching.size() == 1 && (dagId != null || !someLeftOut)) {
            return matching.getFirst();
        }
        List<String> faults = new ArrayList<>(someLeftOut ? loaded.report() : List.of());
        if (!dags.isEmpty()
                && loaded.problems().stream().noneMatch(problem -> dagId != null && dagId.equals(problem.dagId()))) {
            faults.add((dagId == null ? "say which DAG is meant" : "there is no DAG '" + dagId + "' here")
                    + "; give --dag one of: "
                    + dags.stream().map(DagDefinition::id).collect(Collectors.joining(", ")));
        }
        throw new BadInput(String.join("\n", faults));
    }

    /** The coming runs of a schedule that has had none, with the clock moving on to each in turn. */
    public static List<Slot> upcoming(Timetable timetable, Instant now, int count) {
        return Stream.iterate(timetable.next(null, now), Optional::isPresent, last -> {
                    Slot slot = last.orElseThrow();
                    return timetable.next(slot, slot.runAfter().isAfter(now) ? slot.runAfter() : now);
                })
                .limit(count)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** The pool of each task that has one. */
    public static Stream<String> poolsOf(DagDefinition dag) {
        return dag.tasks().stream()
                .flatMap(task -> Stream.ofNullable(task.capacity().pool()));
    }

    public static Fields problem(Problem problem) {
        return new Fields()
                .with("file", problem.file())
                .with("line", problem.line())
                .with("severity", problem.isError() ? "error" : "warning")
                .with("message", problem.message())
                .with("dag_id", problem.dagId());
    }
}
