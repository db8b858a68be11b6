package io.idlewind.engine.notice;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Alert;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.notice.Notice.Errand;
import io.idlewind.engine.notice.Notice.Subject;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import io.idlewind.engine.tries.Try;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns what has happened into notices. Their keys follow from their causes, so posting is safe to repeat; and the cause
 * is not forgotten (the try not applied, the run not settled) until they are stored.
 */
public final class Notices {
    private static final Set<Alert.Kind> PUBLISHED_FOR_RUNS =
            EnumSet.of(Alert.Kind.SUCCESS, Alert.Kind.FAILURE, Alert.Kind.SLA_MISS, Alert.Kind.DEADLINE);

    private final Ports ports;
    private final Table<Notice> table;

    public Notices(Ports ports) {
        this.ports = ports;
        table = new Table<>(
                ports,
                Notice.class,
                notice -> Optional.ofNullable(notice.delivery().checkAt()));
    }

    public Table<Notice> table() {
        return table;
    }

    public List<Notice> of(RunKey run) {
        return table.all(Envelope.NOTICES + run).stream().map(Stored::value).toList();
    }

    /** Whether an alert on a whole run would reach anyone. */
    public boolean isHeard(DagDefinition dag, Alert.Kind kind) {
        return !callbacks(dag.callbacks(), kind).isEmpty()
                || (ports.events() != null && PUBLISHED_FOR_RUNS.contains(kind));
    }

    public void postForRun(Subject run, DagDefinition dag, RunRecord.Owed alert) {
        postCallbacks(run, alert.id(), dag.callbacks(), alert.kind(), alert.reason());
        if (ports.events() != null) {
            post(run, alert.id() + "/event", new Notice.Publish(alert.kind(), alert.reason()));
        }
    }

    public void postForStart(Run run, TryKey key, TaskDefinition task) {
        postCallbacks(Subject.of(run).about(key), idOf(key), task.callbacks(), Alert.Kind.EXECUTE, "");
    }

    public void postForEnd(Run run, TryKey key, TaskDefinition task, Try ended) {
        Subject subject = Subject.of(run).about(key);
        String reason = requireNonNullElse(ended.reason(), "");
        alertFor(ended).ifPresent(kind -> postCallbacks(subject, idOf(key), task.callbacks(), kind, reason));
        if (ended.status() == TryStatus.FAILED && ports.events() != null) {
            post(subject, idOf(key) + "/event", new Notice.Publish(Alert.Kind.FAILURE, reason));
        }
        if (ended.status() == TryStatus.SUCCESS && ended.reason() == null) {
            task.outlets()
                    .forEach(uri -> post(subject, idOf(key) + "/asset/" + Digest.of(uri), new Notice.UpdateAsset(uri)));
        }
        Try.Job job = ended.job();
        if (job != null && job.abandoned()) {
            postStop(run, key, job);
        }
    }

    public void postStop(Run run, TryKey key, Try.Job job) {
        String id = idOf(key) + (job.id() == null ? "/stop-if-started" : "/stop");
        post(Subject.of(run).about(key), id, new Notice.StopJob(job.token(), job.id()));
    }

    private static Optional<Alert.Kind> alertFor(Try ended) {
        return switch (ended.status()) {
            case SUCCESS -> Optional.of(Alert.Kind.SUCCESS);
            case FAILED -> Optional.of(Alert.Kind.FAILURE);
            case RETRY -> Optional.of(Alert.Kind.RETRY);
            case SKIPPED -> ended.startedAt() == null ? Optional.empty() : Optional.of(Alert.Kind.SKIPPED);
            case RUNNING, WAITING, CLEARED -> Optional.empty();
        };
    }

    private void postCallbacks(
            Subject subject, String id, Map<Alert.Kind, List<Call>> callbacks, Alert.Kind kind, String reason) {
        for (int position = 0; position < callbacks(callbacks, kind).size(); position++) {
            post(subject, id + "/" + kind + "/" + position, new Notice.Callback(kind, position, reason));
        }
    }

    private void post(Subject subject, String id, Errand errand) {
        Notice notice =
                new Notice(subject, errand, new Notice.Delivery(0, ports.time().now(), null, null));
        table.create(new Key(Envelope.NOTICES + subject.run(), id), notice).ifPresent(table::remind);
    }

    private static List<Call> callbacks(Map<Alert.Kind, List<Call>> all, Alert.Kind kind) {
        return all.getOrDefault(kind, List.of());
    }

    private static String idOf(TryKey key) {
        return "task/" + key.task() + "/" + key.number();
    }
}
