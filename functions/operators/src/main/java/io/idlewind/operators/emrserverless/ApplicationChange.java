package io.idlewind.operators.emrserverless;

import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.Progress;

/** A change to an application that exists. Each check takes the next step, so there is nothing to start or to stop. */
interface ApplicationChange extends AwsJob {
    String applicationId();

    /** A mistaken id fails here, at once. */
    @Override
    default String submit(TaskContext task, String token) {
        return Application.of(task, this, applicationId())
                .call("GetApplication")
                .at("/application/applicationId")
                .asText();
    }

    @Override
    default String link(TaskContext task, String id) {
        return Application.of(task, this, id).link();
    }

    @Override
    default Outcome<Object> ended(TaskContext task, String id, Progress progress) {
        return progress.outcome(null);
    }

    @Override
    default void stop(TaskContext task, String id) {}

    @Override
    default void halt(TaskContext task, String id) {}
}
