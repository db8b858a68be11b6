package io.idlewind.api;

import java.util.Optional;

/**
 * An operator that starts work elsewhere and checks back, holding no worker meanwhile. The job's id is stored with the
 * try, so a lost worker, or a retry after a check that threw, follows the same job and starts no second one.
 */
public interface ExternalJob<T> extends Operator<T> {
    /**
     * Starts the job and returns its id.
     *
     * @param token 32 hexadecimal digits that stay the same until the job's id is stored. Pass it as the service's
     *     idempotency token, or mark the job with it and implement {@link #find}.
     */
    String start(TaskContext task, String token) throws Exception;

    /** Looks for a job marked with the token. Called only when an earlier start may have got through. */
    default Optional<String> find(TaskContext task, String token) throws Exception {
        return Optional.empty();
    }

    /**
     * Returns the job's outcome, or {@link Outcome#checkAgainIn} while it runs. After {@link Outcome#failed} a retry
     * starts a new job; after an exception it checks this one again.
     */
    Outcome<T> check(TaskContext task, String jobId) throws Exception;

    /** Stops the job when its task is cancelled or times out. It may be called twice, or after the job has ended. */
    default void stop(TaskContext task, String jobId) throws Exception {}

    @Override
    default Outcome<T> run(TaskContext task) {
        throw new UnsupportedOperationException("the engine calls start and check");
    }
}
