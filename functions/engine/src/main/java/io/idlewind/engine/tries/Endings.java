package io.idlewind.engine.tries;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Outcome;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.definition.TaskDefinition.Kind;
import io.idlewind.engine.definition.TaskDefinition.Sensing;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What becomes of a running try when its step ends, in each of the ways that it can. These are pure functions. */
public record Endings(TryKey key, TaskDefinition task, Instant now) {
    /** A check that kills every worker that tries it must not be repeated for ever. */
    private static final int MAX_LOST_STEPS = 10;

    private static final int MAX_FAILED_JOB_CHECKS = 4;
    private static final Duration JOB_CHECK_INTERVAL = Duration.ofSeconds(30);

    /** The operator returned. */
    public Try returned(Try running, Outcome<?> outcome) {
        Try over = running.withJob(null);
        return switch (outcome) {
            case Outcome.Waiting<?> waiting -> waitMore(running, waiting.delay());
            case Outcome.Skipped<?> skipped -> over.ended(TryStatus.SKIPPED, skipped.reason(), now, null);
            case Outcome.Failed<?> failed
            when failed.retryable() ->
                task.sensing() == null ? retryOrFail(over, failed.reason()) : threw(over, failed.reason(), true);
            case Outcome.Failed<?> failed -> giveUp(over, failed.reason());
            case Outcome.Success<?> _, Outcome.Follow<?> _ -> over.ended(TryStatus.SUCCESS, null, now, null);
        };
    }

    /**
     * The operator threw.
     *
     * @param definite whether it reported a failure on purpose, so that a job which it was starting did not start
     */
    public Try threw(Try running, String reason, boolean definite) {
        Sensing sensing = task.sensing();
        if (sensing != null && sensing.silentFail()) {
            return waitMore(running, null);
        }
        if (sensing != null && sensing.neverFail()) {
            return running.ended(TryStatus.SKIPPED, reason, now, null);
        }
        Try.Job job = running.job();
        int mishaps = running.history().mishaps();
        if (job != null && job.id() != null && mishaps < MAX_FAILED_JOB_CHECKS) {
            return running.waiting(now.plusSeconds(1L << (2 * mishaps)), mishaps + 1);
        }
        return retryOrFail(job != null && job.id() == null && definite ? running.withJob(null) : running, reason);
    }

    public Try timedOut(Try running, String reason) {
        return retryOrFail(running.abandoningJob(), reason);
    }

    /** Its worker died. Half-done work may be repeated only by the user's retries, but a check is repeated for free. */
    public Try lost(Try running, String reason) {
        int mishaps = running.history().mishaps();
        return canWait() && mishaps < MAX_LOST_STEPS ? running.waiting(now, mishaps + 1) : retryOrFail(running, reason);
    }

    /** When {@code execution_timeout} ends a step that starts now. A sensor that reschedules has it anew for each check. */
    public Optional<Instant> timeoutAt(Try running) {
        Sensing sensing = task.sensing();
        Instant from = sensing != null && !sensing.pokeMode() ? now : requireNonNull(running.startedAt());
        return Optional.ofNullable(task.executionTimeout()).map(from::plus);
    }

    private boolean canWait() {
        return task.kind() == Kind.SENSOR || task.kind() == Kind.EXTERNAL_JOB;
    }

    private Try waitMore(Try running, @Nullable Duration asked) {
        if (!canWait()) {
            return giveUp(running, "only a Sensor or an ExternalJob may return an outcome that waits");
        }
        Sensing sensing = task.sensing();
        List<Instant> bounds = new ArrayList<>();
        if (sensing == null || sensing.pokeMode()) {
            timeoutAt(running).ifPresent(bounds::add);
        }
        if (sensing == null) {
            bounds.add(now.plus(requireNonNullElse(asked, JOB_CHECK_INTERVAL)));
        } else {
            Instant timeout = requireNonNull(sensing.pokeMode() ? running.startedAt() : running.firstStart())
                    .plus(sensing.timeout());
            if (!now.isBefore(timeout)) {
                return giveUp(running, "the sensor timed out after " + Durations.inWords(sensing.timeout()));
            }
            bounds.add(timeout);
            bounds.add(
                    now.plus(asked != null ? asked : Backoff.beforeCheck(sensing, running.step() + 1, seed(running))));
        }
        return running.waiting(Collections.min(bounds), 0);
    }

    private Try giveUp(Try running, String reason) {
        Sensing sensing = task.sensing();
        boolean soft = sensing != null && (sensing.softFail() || sensing.neverFail());
        return running.ended(soft ? TryStatus.SKIPPED : TryStatus.FAILED, reason, now, null);
    }

    private Try retryOrFail(Try running, String reason) {
        int attempt = running.history().attempt();
        return attempt > task.retry().retries()
                ? running.ended(TryStatus.FAILED, reason, now, null)
                : running.ended(
                        TryStatus.RETRY,
                        reason,
                        now,
                        now.plus(Backoff.beforeRetry(task.retry(), attempt, seed(running))));
    }

    private long seed(Try running) {
        return HexFormat.fromHexDigitsToLong(Digest.of(key, running.step()), 0, 15);
    }
}
