package io.idlewind.engine.tries;

import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One try of a task. Only the worker that holds its lease writes it, until something closes it.
 *
 * @param step the step that is running, or that it waits to run
 * @param startedAt null if it was closed before any worker claimed it
 * @param wakeAt when the next step, or the next try, is due
 * @param reason why it failed or was skipped, with secrets masked
 */
public record Try(
        TryStatus status,
        int step,
        @Nullable Lease lease,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Instant wakeAt,
        @Nullable String reason,
        History history,
        @Nullable Job job,
        Output output) {

    /** A worker's hold on one step. The owner is a random number that no other claim shares. */
    public record Lease(long owner, String worker, Instant until) {}

    /**
     * What came before.
     *
     * @param attempt counts from 1 since the task was last cleared, for {@code retries}
     * @param since when the first of those attempts started, if it is not this one
     * @param mishaps how many steps in a row were lost, or could not reach an external job
     */
    public record History(int attempt, @Nullable Instant since, int mishaps) {}

    /**
     * The external job that the try follows.
     *
     * @param id null until it is known to have started
     * @param abandoned whether the try ended in a way that should stop it
     */
    public record Job(String token, @Nullable String id, boolean abandoned) {}

    /**
     * What the try has produced so far.
     *
     * @param rendered its templated arguments for display, masked and cut short
     * @param label its {@code map_index_template}, rendered
     */
    public record Output(
            @Nullable XComBag xcom,
            @Nullable LogText log,
            @Nullable Map<String, String> rendered,
            @Nullable String label,
            @Nullable List<String> followed,
            @Nullable Map<String, Integer> lengths) {
        public static final Output NONE = new Output(null, null, null, null, null, null);

        public Output withLog(@Nullable LogText text) {
            return new Output(xcom, text, rendered, label, followed, lengths);
        }
    }

    /** A first step, which takes up what the failed try before it left, if there is one. */
    public static Try start(Lease lease, Instant now, Optional<Try> failed) {
        History history = failed.map(last -> new History(last.history.attempt + 1, last.firstStart(), 0))
                .orElse(new History(1, null, 0));
        Job job = failed.map(Try::job).filter(followed -> !followed.abandoned).orElse(null);
        return new Try(TryStatus.RUNNING, 0, lease, now, null, null, null, history, job, Output.NONE);
    }

    /** Takes the place of a try that no worker has claimed, so that none can. */
    public static Try tombstone(TryStatus status, String reason, Instant now, @Nullable Job inherited) {
        Try unclaimed =
                new Try(status, 0, null, null, now, null, reason, new History(1, null, 0), inherited, Output.NONE);
        return unclaimed.abandoningJob();
    }

    /** When the first of its attempts started. */
    public @Nullable Instant firstStart() {
        return history.since != null ? history.since : startedAt;
    }

    public boolean isHeldBy(long owner) {
        return lease != null && lease.owner == owner;
    }

    public Try leased(Lease held) {
        return new Try(TryStatus.RUNNING, step, held, startedAt, null, null, null, history, job, output);
    }

    public Try with(Output produced) {
        return new Try(status, step, lease, startedAt, endedAt, wakeAt, reason, history, job, produced);
    }

    public Try withJob(@Nullable Job followed) {
        return new Try(status, step, lease, startedAt, endedAt, wakeAt, reason, history, followed, output);
    }

    Try abandoningJob() {
        return job == null ? this : withJob(new Job(job.token, job.id, true));
    }

    Try waiting(Instant until, int mishaps) {
        History next = new History(history.attempt, history.since, mishaps);
        return new Try(TryStatus.WAITING, step + 1, null, startedAt, null, until, null, next, job, output);
    }

    public Try ended(TryStatus ending, @Nullable String why, Instant now, @Nullable Instant retryAt) {
        return new Try(ending, step, null, startedAt, now, retryAt, why, history, job, output);
    }

    public Message.Report report(TryKey key) {
        return new Message.Report(key, status, step, wakeAt, output.followed, output.lengths);
    }
}
