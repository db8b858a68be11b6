package io.idlewind.operators.job;

import io.idlewind.api.ExternalJob;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** What the jobs on AWS share: they are started once, followed, linked to in the log, and stopped while they run. */
public interface AwsJob extends ExternalJob<Object>, AwsOperator {
    /** The tag or argument that marks a job with its token, where a service takes no idempotency token. */
    String MARK = "idlewind_token";

    /** Starts the job and returns its id. */
    String submit(TaskContext task, String token) throws Exception;

    /** Looks for the job that an earlier {@link #submit} may have started. */
    default Optional<String> search(TaskContext task, String token) {
        return Optional.empty();
    }

    /** The job's page in the AWS console. */
    String link(TaskContext task, String id);

    Polling polling();

    Progress progress(TaskContext task, String id);

    /** The outcome of a job that has ended. This is the place to copy its log. */
    default Outcome<Object> ended(TaskContext task, String id, Progress progress) {
        return progress.outcome(id);
    }

    /** The result of a task that does not wait. */
    default Outcome<Object> started(TaskContext task, String id) {
        return Outcome.success(id);
    }

    /** Stops a job that has not ended. */
    void halt(TaskContext task, String id);

    /** No job of this run is older. The margin allows for clocks that differ. */
    static Instant earliestStart(TaskContext task) {
        return task.run().startedAt().minus(Duration.ofMinutes(15));
    }

    @Override
    default String start(TaskContext task, String token) throws Exception {
        String id;
        try {
            id = submit(task, token);
        } catch (Refusal refusal) {
            if (refusal.hadNoEffect()) {
                throw refusal;
            }
            // Not a TaskFailure, so that a retry keeps the token.
            return find(task, token).orElseThrow(() -> new IllegalStateException(refusal.getMessage(), refusal));
        } catch (TaskFailure refused) {
            throw refused;
        } catch (RuntimeException unanswered) {
            return find(task, token).orElseThrow(() -> unanswered);
        }
        task.log().info("Started " + id + ": " + link(task, id));
        return id;
    }

    @Override
    default Optional<String> find(TaskContext task, String token) {
        Optional<String> found = searching(() -> search(task, token));
        found.ifPresent(id -> task.log().info("Following " + id + ", which had already started: " + link(task, id)));
        return found;
    }

    /** The engine would take a {@link TaskFailure} to mean that there is no job, and a retry would start another. */
    static Optional<String> searching(Supplier<Optional<String>> search) {
        try {
            return search.get();
        } catch (TaskFailure e) {
            throw new IllegalStateException("cannot tell whether the job has started: " + e.getMessage(), e);
        }
    }

    @Override
    default Outcome<Object> check(TaskContext task, String id) {
        if (!polling().waits()) {
            return started(task, id);
        }
        Progress progress = progressIfKnown(task, id);
        if (progress.description().isMissingNode() && progress.isOver()) {
            return progress.outcome(null);
        }
        if (progress.isOver()) {
            task.log().info(progress.subject() + " is " + progress.state() + ": " + link(task, id));
            return ended(task, id, progress);
        }
        int checks = task.task().rescheduleCount() + 1;
        Optional<Duration> delay = polling().after(checks);
        if (delay.isPresent()) {
            return Outcome.checkAgainIn(delay.get());
        }
        // A retry starts a new job, which must not run beside this one.
        halt(task, id);
        return Outcome.failed("gave up after " + checks + " checks: " + progress.summary());
    }

    @Override
    default void stop(TaskContext task, String id) {
        if (!progressIfKnown(task, id).isOver()) {
            halt(task, id);
        }
    }

    private Progress progressIfKnown(TaskContext task, String id) {
        try {
            return progress(task, id);
        } catch (Refusal refusal) {
            if (refusal.isNotFound()) {
                return Progress.unknown(task, id);
            }
            throw refusal;
        }
    }
}
