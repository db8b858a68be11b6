package io.idlewind.cli.console;

import io.idlewind.api.TaskState;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.RunReports;
import io.idlewind.engine.Engine;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Selection;
import io.idlewind.engine.tries.Try;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the API says of one task instance, or of all those of a mapped task or a group. */
final class TaskPages {
    private static final int INSTANCES_LISTED = 100;
    private static final int TRIES_LISTED = 30;

    private final Engine engine;
    private final Inspector inspector;

    TaskPages(Engine engine) {
        this.engine = engine;
        inspector = engine.inspector();
    }

    Fields task(Request request) {
        Run run = request.run(inspector);
        TaskRef ref = TaskRef.parse(request.text("task"));
        Optional<Node> node = run.graph().find(ref.id());
        boolean several = node.isEmpty()
                || (ref.mapIndex() == TaskRef.UNMAPPED && run.board().width(node.get()) > 0);
        Fields fields = several ? several(run, ref) : one(run, ref, request);
        node.ifPresent(found -> fields.with("definition", definition(found.task()))
                .with("why", RunPages.explanation(engine.why().task(run, ref))));
        return fields;
    }

    static Fields instance(TaskView task) {
        return RunReports.task(task).with("task_id", task.ref().toString()).with("label", task.label());
    }

    static Fields attempt(Try attempt) {
        String state = switch (attempt.status()) {
            case WAITING -> TaskState.UP_FOR_RESCHEDULE.toString();
            case RETRY -> TaskState.FAILED.toString();
            default -> attempt.status().name().toLowerCase(Locale.ROOT);
        };
        return new Fields()
                .with("state", state)
                .with("start_date", attempt.startedAt())
                .with("end_date", attempt.endedAt())
                .with("reason", attempt.reason());
    }

    static Fields callback(Notice notice) {
        Notice.Delivery delivery = notice.delivery();
        String settled = delivery.error() == null ? "success" : "failed";
        String pending = delivery.error() == null ? "queued" : "up_for_retry";
        return new Fields()
                .with("name", RunReports.nameOf(notice))
                .with("try_number", notice.subject().tryNumber())
                .with("state", delivery.checkAt() == null ? settled : pending)
                .with("attempts", delivery.attempts())
                .with("error", delivery.error())
                .with("next_attempt", delivery.checkAt())
                .with("log", delivery.log() == null ? null : delivery.log().tail());
    }

    private Fields one(Run run, TaskRef ref, Request request) {
        TaskView task = inspector.task(run, ref);
        int latest =
                run.board().cell(run.graph().node(ref.id()), ref.mapIndex()).tries();
        int chosen = (int) request.number("try", task.tryNumber(), 1, Integer.MAX_VALUE);
        Map<TryKey, Try> tries = inspector.attempts(IntStream.concat(
                        IntStream.rangeClosed(Math.max(1, latest - TRIES_LISTED + 1), latest), IntStream.of(chosen))
                .filter(number -> number > 0)
                .distinct()
                .sorted()
                .mapToObj(number -> new TryKey(run.key(), ref, number))
                .toList());
        Try shown = tries.get(new TryKey(run.key(), ref, chosen));
        return instance(task)
                .with(
                        "tries",
                        tries.entrySet().stream()
                                .map(entry -> attempt(entry.getValue())
                                        .with("try_number", entry.getKey().number()))
                                .toList())
                .with("rendered", shown == null ? null : shown.output().rendered())
                .with(
                        "callbacks",
                        inspector.notices(run.key()).stream()
                                .filter(notice -> ref.equals(notice.subject().task()))
                                .map(TaskPages::callback)
                                .toList());
    }

    /** Failures come first, then what is under way. */
    private Fields several(Run run, TaskRef ref) {
        List<Board.Stretch> stretches = new Selection(List.of(ref.toString()), false, false, false).on(run.board());
        Stream<TaskView> listed = stretches.stream()
                .sorted(Comparator.comparingInt(stretch -> stretch.cell().phase() == Phase.FAILED
                        ? 0
                        : stretch.cell().phase().isActive() ? 1 : 2))
                .flatMap(TaskView::of)
                .limit(INSTANCES_LISTED);
        return new Fields()
                .with("task_id", ref.toString())
                .with("counts", Grid.count(run, stretches, inspector.underWay(List.of(run), INSTANCES_LISTED)))
                .with(
                        "instances",
                        inspector.inDetail(run, listed).map(TaskPages::instance).toList());
    }

    private static Fields definition(TaskDefinition task) {
        return new Fields()
                .with("operator", task.call().operator())
                .with("owner", task.owner())
                .with("trigger_rule", task.triggerRule())
                .with("retries", task.retry().retries())
                .with("pool", task.capacity().pool())
                .with(
                        "upstream",
                        task.upstream().stream().limit(INSTANCES_LISTED).toList())
                .with("outlets", task.outlets())
                .with("line", task.line())
                .with("doc", task.doc());
    }
}
