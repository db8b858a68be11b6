package io.idlewind.engine.inspect;

import io.idlewind.api.RunState;
import io.idlewind.api.Slot;
import io.idlewind.api.Times;
import io.idlewind.engine.dag.Assets;
import io.idlewind.engine.dag.Catalog;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.dag.Scheduler;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.limit.Limiter;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.run.Selection;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Says what a DAG, a run or a task is waiting for, or how it came to end as it did. */
public final class Why {
    private final Ports ports;
    private final Catalog catalog;
    private final Assets assets;
    private final Runs runs;
    private final Limiter limiter;
    private final Inspector inspector;

    public Why(Ports ports, Catalog catalog, Assets assets, Runs runs, Limiter limiter, Inspector inspector) {
        this.ports = ports;
        this.catalog = catalog;
        this.assets = assets;
        this.runs = runs;
        this.limiter = limiter;
        this.inspector = inspector;
    }

    /** Why no run of the DAG has just started, and what failed in its latest. */
    public Explanation dag(String dagId) {
        Explanation next = nextRun(dagId);
        return inspector
                .latest(dagId)
                .filter(run ->
                        run.state() == RunState.FAILED || !failedTasks(run).isEmpty())
                .map(run -> withFailure(next, run))
                .orElse(next);
    }

    /** What keeps the DAG from running at all comes first, but another run would not mend this one. */
    private static Explanation withFailure(Explanation next, Run latest) {
        List<String> failed = failedTasks(latest);
        String fate = switch (latest.state()) {
            case FAILED -> failed.isEmpty() ? "failed" : "failed at " + Explanation.some(failed);
            case SUCCESS -> "succeeded, but " + Explanation.some(failed) + " failed";
            case QUEUED, RUNNING -> "has not ended, and " + Explanation.some(failed) + " failed";
        };
        boolean held = next.command() != null && !next.command().startsWith("trigger ");
        return new Explanation(
                next.sentence() + " Its latest run, " + latest.key().runId() + ", " + fate + ".",
                held ? next.command() : "why " + WhyTask.arguments(latest));
    }

    private static List<String> failedTasks(Run run) {
        return run.board().failedTasks().stream().map(Node::id).toList();
    }

    private Explanation nextRun(String dagId) {
        DagRecord record = catalog.get(dagId);
        Graph graph = catalog.graph(dagId);
        Schedule schedule = graph.dag().schedule();
        if (schedule.timing() == null && schedule.assets() == null && schedule.eventPattern() == null) {
            return new Explanation(
                    dagId + " has no schedule, so it runs only when it is triggered.", "trigger " + dagId);
        }
        if (!record.deployed()) {
            return new Explanation(
                    dagId + " is not deployed, so its schedule starts nothing.",
                    "deploy " + graph.dag().origin().file());
        }
        if (record.paused()) {
            return new Explanation(dagId + " is paused.", "unpause " + dagId);
        }
        if (schedule.timing() != null) {
            return bySchedule(graph, record);
        }
        if (schedule.assets() == null) {
            return Explanation.of(dagId + " is waiting for an event that matches its pattern.");
        }
        Set<String> missing = Assets.urisOf(schedule.assets());
        missing.removeAll(assets.updatedFor(dagId));
        return Explanation.of(
                missing.isEmpty()
                        ? dagId + " has its assets, and will start when its queued run has."
                        : dagId + " is waiting for an update of "
                                + (schedule.assets().all() ? "" : "any of ") + Explanation.some(missing) + ".");
    }

    public Explanation run(Run run) {
        return mindingChanges(run, ofRun(run));
    }

    /** A group, or a mapped task named without an index, is explained by the instance that tells most. */
    public Explanation task(Run run, TaskRef task) {
        return mindingChanges(run, ofTask(run, task));
    }

    /** Whoever has just fixed the DAG would otherwise run its old code again. */
    private Explanation mindingChanges(Run run, Explanation why) {
        String command = why.command();
        return command != null
                        && command.startsWith("clear " + WhyTask.arguments(run) + " ")
                        && inspector.isOutdated(run)
                ? new Explanation(
                        why.sentence()
                                + " The deployed DAG differs from this run's copy; --newest moves the run to it.",
                        command + " --newest")
                : why;
    }

    private Explanation ofRun(Run run) {
        List<Board.Stretch> failed = run.board().in(Phase.FAILED);
        RunRecord.Stop stop = run.record().life().stop();
        if (run.state().isFinal() && stop != null) {
            return new Explanation("The run ended early: " + stop.reason() + ".", WhyTask.clearFailures(run));
        }
        if (run.state().isFinal() && failed.isEmpty()) {
            return Explanation.of(
                    run.state() == RunState.SUCCESS
                            ? "The run succeeded."
                            : "The run failed, since a task could not be mapped.");
        }
        List<Board.Stretch> telling = run.state().isFinal()
                ? failed
                : run.board().where(cell -> cell.phase().isActive());
        // What is with the workers is what the rest is waiting for.
        Board.Stretch first = telling.stream()
                .filter(task -> task.cell().isOpen())
                .findFirst()
                .orElse(telling.getFirst());
        Explanation cause = ofTask(run, first.refs().findFirst().orElseThrow());
        int others = telling.stream().mapToInt(Board.Stretch::size).sum() - 1;
        String lead = switch (run.state()) {
            case SUCCESS -> "The run counts as a success, since its last tasks did not fail, but ";
            case FAILED -> "The run failed: ";
            case QUEUED, RUNNING -> "The run is " + run.state() + ": ";
        };
        String more =
                others == 0 ? "" : " (" + others + " more " + (run.state().isFinal() ? "failed" : "to end") + ".)";
        return new Explanation(
                lead + cause.sentence() + more,
                run.state().isFinal() && others > 0 ? WhyTask.clearFailures(run) : cause.command());
    }

    private Explanation ofTask(Run run, TaskRef task) {
        List<Board.Stretch> instances = new Selection(List.of(task.id()), false, false, false).on(run.board());
        TaskRef instance = task.mapIndex() != TaskRef.UNMAPPED
                ? task
                : instances.stream()
                        .min(Comparator.comparingInt(some -> urgency(some.cell().phase())))
                        .orElseThrow()
                        .refs()
                        .findFirst()
                        .orElseThrow();
        return new WhyTask(
                        run,
                        inspector.task(run, instance),
                        runs,
                        limiter,
                        ports.time().now())
                .explain();
    }

    private static int urgency(Phase phase) {
        return switch (phase) {
            case FAILED -> 0;
            case SKIPPED -> 3;
            case SUCCESS -> 4;
            default -> phase.isActive() ? 1 : 2;
        };
    }

    private Explanation bySchedule(Graph graph, DagRecord record) {
        String dagId = graph.dag().id();
        Instant now = ports.time().now();
        Optional<Slot> next = Optional.ofNullable(record.position().next())
                .or(() -> graph.timetable().next(record.position().last(), now));
        if (next.isEmpty()) {
            return new Explanation("The schedule of " + dagId + " has no runs left.", "trigger " + dagId);
        }
        String when = Times.format(next.get().runAfter());
        if (next.get().runAfter().isAfter(now)) {
            return new Explanation("The next run of " + dagId + " is due at " + when + ".", "trigger " + dagId);
        }
        Map<RunKey, RunState> states = runs.states(record.position().open());
        List<String> open = record.position().open().stream()
                .filter(run -> !states.getOrDefault(run, RunState.SUCCESS).isFinal())
                .map(RunKey::runId)
                .toList();
        if (open.size() >= Scheduler.mostOpen(graph)) {
            return new Explanation(
                    "The run due at " + when + " is waiting for max_active_runs: " + Explanation.some(open)
                            + " must end first.",
                    "why " + dagId + " " + open.getFirst());
        }
        return new Explanation(
                "The run due at " + when
                        + " has not been created yet; if that lasts, nothing is running the scheduler.",
                "serve");
    }
}
