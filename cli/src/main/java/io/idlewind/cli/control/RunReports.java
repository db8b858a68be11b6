package io.idlewind.cli.control;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.tries.Try;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Describes runs and their tasks as JSON, with sensitive keys masked. */
public final class RunReports {
    private final Inspector inspector;

    public RunReports(Engine engine) {
        inspector = engine.inspector();
    }

    /** What the run's own record says. */
    public static Fields summary(Run run) {
        RunRecord.Life life = run.record().life();
        return new Fields()
                .with(run.key())
                .with("run_state", run.state())
                .with("run_type", run.type())
                .with(run.slot())
                .with("start_date", life.startedAt())
                .with("end_date", life.endedAt())
                .with("reason", life.stop() == null ? null : life.stop().reason())
                .with("failed_tasks", run.board().census().of(Phase.FAILED));
    }

    /** A run with its tasks, and with every run that it has led to, directly or not, in {@code triggered_runs}. */
    public Fields withConsequences(Run run) {
        return full(run)
                .with(
                        "triggered_runs",
                        consequences(run.key()).stream()
                                .map(key -> full(inspector.run(key)))
                                .toList());
    }

    /** A run with its conf, its tasks and their XComs. */
    public Fields full(Run run) {
        Fields tasks = new Fields();
        inspector.inDetail(run, inspector.tasks(run)).forEach(task -> {
            Fields fields = task(task).with("xcom", Sensitive.maskKeys(inspector.xcom(task.attempt())));
            tasks.with(task.ref().toString(), task.label() == null ? fields : fields.with("label", task.label()));
        });
        return summary(run)
                .with("conf", Sensitive.maskKeys(inspector.conf(run)))
                .with("tasks", tasks)
                .with(
                        "failed_callbacks",
                        failedCallbacks(run.key()).stream()
                                .map(RunReports::callback)
                                .toList());
    }

    /** A task with its current try, but not its XComs, which may be large. */
    public static Fields task(TaskView task) {
        Try attempt = task.attempt();
        return new Fields()
                .with("state", task.state())
                .with("try_number", task.tryNumber())
                .with("start_date", attempt == null ? null : attempt.startedAt())
                .with("end_date", attempt == null ? null : attempt.endedAt())
                .with("reason", attempt == null ? null : attempt.reason());
    }

    /** The runs that a run has led to, directly or not, nearest first. */
    public List<RunKey> consequences(RunKey run) {
        List<RunKey> found = new ArrayList<>(List.of(run));
        Set<RunKey> seen = new HashSet<>(found);
        for (int next = 0; next < found.size(); next++) {
            inspector.consequences(found.get(next)).stream().filter(seen::add).forEach(found::add);
        }
        return found.subList(1, found.size());
    }

    /** The callbacks and other notices whose latest attempt failed. */
    public List<Notice> failedCallbacks(RunKey run) {
        return inspector.notices(run).stream()
                .filter(notice -> notice.delivery().error() != null)
                .toList();
    }

    /** Such as "the failure callback of load". */
    public static String nameOf(Notice notice) {
        String errand = switch (notice.errand()) {
            case Notice.Callback callback -> "the " + callback.kind().name().toLowerCase(Locale.ROOT) + " callback";
            case Notice.Publish _ -> "the EventBridge event";
            case Notice.UpdateAsset(String uri) -> "the update to " + uri;
            case Notice.StopJob _ -> "stopping the job";
        };
        return errand + " of " + requireNonNullElse(notice.subject().task(), "the run");
    }

    private static Fields callback(Notice notice) {
        TaskRef task = notice.subject().task();
        return new Fields()
                .with("name", nameOf(notice))
                .with("task_id", task == null ? null : task.toString())
                .with("attempts", notice.delivery().attempts())
                .with("error", notice.delivery().error())
                .with("next_attempt", notice.delivery().checkAt());
    }
}
