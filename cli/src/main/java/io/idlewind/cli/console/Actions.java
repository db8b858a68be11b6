package io.idlewind.cli.console;

import io.idlewind.api.RunState;
import io.idlewind.api.Slot;
import io.idlewind.api.TaskState;
import io.idlewind.cli.control.BackfillPreview;
import io.idlewind.cli.control.Change;
import io.idlewind.cli.control.Deployments;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.Requests;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.dag.Triggers;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.limit.Limit;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Selection;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The API's changes. With {@code dry_run} each says what it would touch, and touches nothing. */
final class Actions {
    private static final int LISTED = 200;
    private static final int OVERDUE_COUNTED = 1000;

    private final Installation installation;
    private final Engine engine;

    Actions(Installation installation) {
        this.installation = installation;
        engine = installation.engine();
    }

    Fields trigger(Request request) {
        Graph graph = engine.catalog().graph(request.text("dag"));
        String dagId = graph.dag().id();
        Instant now = installation.now();
        String runId = request.optional("run").orElseGet(() -> Requests.manualRunId(now));
        Instant date = request.optional("logical_date")
                .map(text -> Requests.time(
                        "the logical date", text, graph.dag().schedule().zone()))
                .orElse(now);
        Map<String, Object> conf = request.object("conf");
        Slot slot = Triggers.check(graph, runId, date, conf);
        boolean exists = engine.inspector().find(dagId, runId).isPresent();
        if (!request.flag("dry_run")) {
            if (!engine.triggers()
                    .fire(new Trigger(dagId, runId, date, conf), Requests.newId(engine))
                    .created()) {
                throw new Refusal(409, "run '" + runId + "' exists, so no other was started; choose another id");
            }
        }
        return new Fields()
                .with("run_id", runId)
                .with(slot)
                .with("conf", Outputs.displayed("conf", conf))
                .with("tasks", graph.nodes().size())
                .with("exists", exists);
    }

    Fields clear(Request request) {
        Graph newest = request.flag("newest") ? engine.catalog().graph(request.text("dag")) : null;
        return edit(request, new Edit.Clear(selection(request), newest));
    }

    Fields mark(Request request) {
        TaskState state = request.choice("state", List.of(TaskState.SUCCESS, TaskState.FAILED, TaskState.SKIPPED));
        return edit(request, new Edit.Mark(selection(request), state));
    }

    Fields cancel(Request request) {
        Run run = request.run(engine.inspector());
        boolean again = run.record().life().stop() != null;
        List<TaskRef> unfinished = engine.inspector()
                .tasks(run)
                .filter(task -> !task.state().isFinal())
                .map(TaskView::ref)
                .filter(task ->
                        again || !run.graph().node(task.id()).task().role().isTeardown())
                .toList();
        Fields touched = touched(run, unfinished);
        boolean ended = request.flag("dry_run")
                ? run.state().isFinal()
                : !engine.supervisor().cancel(run.key(), RunState.FAILED);
        return touched.with("ended", ended);
    }

    Fields backfill(Request request) {
        String dagId = request.text("dag");
        ZoneId zone = engine.catalog().graph(dagId).dag().schedule().zone();
        Backfill.Order order = new Backfill.Order(
                dagId,
                Requests.time("from", request.text("from"), zone),
                Requests.endOfRange("to", request.text("to"), zone),
                (int) request.number("concurrency", Backfill.DEFAULT_CONCURRENCY, 1, Limit.MAX_HOLDERS),
                request.choice("rerun", Backfill.Rerun.NONE, List.of(Backfill.Rerun.values())),
                request.object("conf"));
        List<Fields> slots = BackfillPreview.of(engine, order);
        return new Fields()
                .with("total", slots.size())
                .with(
                        "to_run",
                        slots.stream()
                                .filter(slot -> !"keep".equals(slot.get("action")))
                                .count())
                .with("slots", slots.stream().limit(LISTED).toList())
                .with(
                        "backfill_id",
                        request.flag("dry_run") ? null : engine.backfills().start(order));
    }

    Fields cancelBackfill(Request request) {
        String dagId = request.text("dag");
        String id = request.text("backfill");
        Backfill backfill = Requests.backfill(engine, dagId, id);
        if (!request.flag("dry_run")) {
            engine.backfills().cancel(dagId, id);
        }
        return new Fields()
                .with("runs", backfill.open().stream().map(RunKey::runId).toList());
    }

    /** Says which runs would be held or let go, and which slots an unpaused schedule would run at once. */
    Fields pause(Request request) {
        String dagId = request.text("dag");
        boolean paused = request.choice("paused", List.of(true, false));
        new Deployments(installation).requireDeployed(dagId);
        DagRecord record = engine.catalog().get(dagId);
        Graph graph = engine.graphs().get(record.definition());
        List<Slot> due = Plan.due(graph, record.position().last(), installation.now())
                .limit(paused ? 0 : OVERDUE_COUNTED)
                .toList();
        Fields result = new Fields()
                .with("due", due.size())
                .with("due_at_least", due.size() == OVERDUE_COUNTED)
                .with(
                        "next_run",
                        due.isEmpty()
                                ? Plan.nextFiring(graph, installation.now()).orElse(null)
                                : due.getFirst().runAfter())
                .with(
                        "runs",
                        engine.runs().unsettled(Set.of(dagId)).stream()
                                .filter(run -> !run.state().isFinal()
                                        && !run.record().header().ignoresPause())
                                .map(run -> run.key().runId())
                                .toList());
        if (!request.flag("dry_run")) {
            engine.catalog().setPaused(dagId, paused);
        }
        return result;
    }

    private Fields edit(Request request, Edit edit) {
        Run run = request.run(engine.inspector());
        List<Change> preview = Change.preview(List.of(run), edit);
        List<Change> changes = request.flag("dry_run") ? preview : Change.apply(engine, preview, edit);
        return touched(
                run, changes.stream().flatMap(change -> change.tasks().stream()).toList());
    }

    private static Selection selection(Request request) {
        return new Selection(
                request.names("tasks"),
                request.flag("downstream"),
                request.flag("upstream"),
                request.flag("failed_only"));
    }

    /** The first of the tasks, in the states that they had before. */
    private Fields touched(Run before, List<TaskRef> tasks) {
        Stream<TaskView> listed = tasks.stream()
                .limit(LISTED)
                .map(task ->
                        TaskView.of(task, before.board().cell(before.graph().node(task.id()), task.mapIndex())));
        return new Fields()
                .with("total", tasks.size())
                .with(
                        "tasks",
                        engine.inspector()
                                .inDetail(before, listed)
                                .map(task -> new Fields()
                                        .with("task_id", task.ref().toString())
                                        .with("state", task.state()))
                                .toList());
    }
}
