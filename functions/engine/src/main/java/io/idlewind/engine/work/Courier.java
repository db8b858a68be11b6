package io.idlewind.engine.work;

import io.idlewind.api.Alert;
import io.idlewind.api.ExternalJob;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.notice.Announcement;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Time;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Draft;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import io.idlewind.engine.tries.Backoff;
import io.idlewind.engine.tries.Redactor;
import io.idlewind.engine.tries.Try;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Delivers notices, at least once. One that fails is tried again later, and changes no task's state. */
final class Courier {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final Duration CLAIM = TIMEOUT.plusSeconds(30);
    private static final TaskDefinition.Retry RETRY =
            new TaskDefinition.Retry(9, Duration.ofSeconds(20), 2, Duration.ofHours(1));

    private final Toolkit kit;
    private final Ports ports;
    private final Table<Notice> notices;

    Courier(Toolkit kit) {
        this.kit = kit;
        ports = kit.ports();
        notices = kit.notices().table();
    }

    void deliver(Key key) {
        Instant now = ports.time().now();
        notices.get(key)
                .filter(stored ->
                        stored.isDueAt(now) || (stored.value().delivery().attempts() == 0))
                .flatMap(stored -> claim(stored, now))
                .ifPresent(claimed -> {
                    ports.store().sync();
                    Notice.Delivery outcome = attempt(claimed);
                    notices.replace(claimed, claimed.value().with(outcome)).ifPresent(notices::remind);
                });
    }

    private Optional<Stored<Notice>> claim(Stored<Notice> stored, Instant now) {
        Notice.Delivery last = stored.value().delivery();
        Notice claimed = stored.value()
                .with(new Notice.Delivery(last.attempts() + 1, now.plus(CLAIM), last.error(), last.log()));
        // Every run publishes an event, and a rare repeat of one costs less than three write units to prevent it.
        return claimed.errand() instanceof Notice.Publish
                ? Optional.of(new Stored<>(stored.key(), claimed, stored.version(), stored.checkAt()))
                : notices.replace(stored, claimed);
    }

    private Notice.Delivery attempt(Stored<Notice> claimed) {
        Notice notice = claimed.value();
        int attempts = notice.delivery().attempts();
        if (notice.errand() instanceof Notice.Callback || notice.errand() instanceof Notice.StopJob) {
            return runUsersCode(claimed);
        }
        try {
            if (notice.errand() instanceof Notice.UpdateAsset update) {
                kit.assets()
                        .update(
                                update.uri(),
                                Digest.of(claimed.key()),
                                notice.subject().run());
            } else if (notice.errand() instanceof Notice.Publish event && ports.events() != null) {
                Announcement announcement = new Announcement(notice.subject(), event.kind(), event.reason());
                ports.events().publish(announcement.eventType(), announcement.eventDetail(Digest.of(claimed.key())));
            }
            return new Notice.Delivery(attempts, null, null, null);
        } catch (RuntimeException e) {
            ports.host().warn("could not deliver " + claimed.key(), e);
            return new Notice.Delivery(attempts, retryAt(claimed), Preview.of(e.toString(), new Redactor()), null);
        }
    }

    private Notice.Delivery runUsersCode(Stored<Notice> claimed) {
        Notice notice = claimed.value();
        int attempts = notice.delivery().attempts();
        if (attempts > RETRY.retries() + 1) {
            return new Notice.Delivery(
                    attempts, null, "its worker was lost", notice.delivery().log());
        }
        Context context = contextFor(claimed);
        Leash leash = new Leash();
        Time.Alarm timeout =
                ports.time().after(TIMEOUT, () -> leash.pull("it took longer than " + Durations.inWords(TIMEOUT)));
        String error = null;
        try {
            if (leash.run(() -> call(notice, context)) instanceof Outcome.Failed<?> failed) {
                throw new TaskFailure(failed.reason());
            }
        } catch (Throwable thrown) {
            error = leash.pulledFor().orElseGet(() -> Faults.report(thrown, context));
        }
        timeout.cancel();
        context.close();
        Instant retryAt = error == null || attempts > RETRY.retries() ? null : retryAt(claimed);
        if (error != null) {
            ports.host()
                    .warn(
                            "a callback of " + notice.subject().run() + " failed"
                                    + (retryAt == null ? " for good: " : ": ") + error,
                            null);
        }
        return new Notice.Delivery(attempts, retryAt, error, context.log().store(true, 1024));
    }

    private Outcome<?> call(Notice notice, Context context) throws Exception {
        Arguments arguments = new Arguments(context);
        if (notice.errand() instanceof Notice.Callback callback) {
            Map<Alert.Kind, List<Call>> callbacks = notice.subject().task() == null
                    ? context.graph().dag().callbacks()
                    : context.node().task().callbacks();
            Call call = callbacks.getOrDefault(callback.kind(), List.of()).get(callback.position());
            Operator<?> operator =
                    kit.standIns().ofCallback(context, call).orElseGet(() -> arguments.forCallback(call));
            return context.dag().call(operator, () -> operator.run(context));
        }
        Notice.StopJob stop = (Notice.StopJob) notice.errand();
        if (kit.standIns().of(context).orElseGet(arguments::forTask) instanceof ExternalJob<?> job) {
            return context.dag().call(job, () -> {
                Optional<String> id =
                        stop.jobId() != null ? Optional.of(stop.jobId()) : job.find(context, stop.token());
                if (id.isPresent()) {
                    job.stop(context, id.get());
                }
                return Outcome.done();
            });
        }
        return Outcome.done();
    }

    /** As in Airflow, a callback on a whole run sees one of its tasks: one that failed, or else the last. */
    private Context contextFor(Stored<Notice> claimed) {
        Notice notice = claimed.value();
        Notice.Subject subject = notice.subject();
        Graph graph = kit.graphs().get(subject.definition());
        Instant now = ports.time().now();
        RunRecord.Header header = new RunRecord.Header(subject.type(), subject.slot(), now, false, false, null);
        Run run = kit.runs()
                .get(subject.run())
                .map(found -> found.under(graph))
                .orElseGet(() ->
                        Draft.first(subject.run(), graph, header, now, now).original());
        TryKey key = subject.task() != null
                ? new TryKey(subject.run(), subject.task(), subject.tryNumber())
                : representative(run);
        Try attempt = kit.tries().get(key).orElseGet(() -> Try.tombstone(TryStatus.SKIPPED, "", now, null));
        Alert alert = notice.errand() instanceof Notice.Callback callback
                ? new Announcement(subject, callback.kind(), callback.reason()).alert()
                : null;
        return new Context(
                kit, run, key, attempt.with(attempt.output().withLog(null)), claimed.version(), alert, () -> {});
    }

    private static TryKey representative(Run run) {
        List<Node> nodes = run.graph().nodes();
        Board.Stretch task = run.board().in(Phase.FAILED).stream()
                .findFirst()
                .orElseGet(() -> run.board().stretches(nodes.getLast()).getFirst());
        return new TryKey(
                run.key(),
                new TaskRef(task.node().id(), task.from()),
                task.cell().tries());
    }

    private Instant retryAt(Stored<Notice> claimed) {
        return ports.time()
                .now()
                .plus(Backoff.beforeRetry(RETRY, claimed.value().delivery().attempts(), claimed.version()));
    }
}
