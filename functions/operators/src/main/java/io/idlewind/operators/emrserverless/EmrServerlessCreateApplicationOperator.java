package io.idlewind.operators.emrserverless;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Creates an EMR Serverless application and starts it. Its result is the application's id.")
public record EmrServerlessCreateApplicationOperator(
        @Doc("The EMR release, such as emr-7.0.0.") @Templated
        String releaseLabel,

        @Doc("SPARK or HIVE.") @Templated String jobType,

        @Doc("Your own idempotency token.") @Templated @Nullable
        String clientRequestToken,

        @Doc("More of CreateApplication's arguments.") @Templated @Default("{}")
        Map<String, Object> config,

        @Doc(Polling.WAIT) @Default("true") @Templated boolean waitForCompletion,

        @Doc(Polling.DEFERRABLE) @Default("false") boolean deferrable,
        @Doc(Polling.DELAY) @Nullable Duration waiterDelay,
        @Doc(Polling.ATTEMPTS) @Nullable Integer waiterMaxAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    @Override
    public String submit(TaskContext task, String token) {
        return Service.EMR_SERVERLESS
                .open(task, this)
                .call(
                        "CreateApplication",
                        Args.of("clientToken", requireNonNullElse(clientRequestToken, token))
                                .and("releaseLabel", releaseLabel)
                                .and("type", jobType)
                                .andThoseOf("config", config))
                .path("applicationId")
                .asText();
    }

    @Override
    public String link(TaskContext task, String id) {
        return Application.of(task, this, id).link();
    }

    /** It must be created before it can be started, so even a task that does not wait for the start has to check. */
    @Override
    public Polling polling() {
        return new Polling(true, waiterDelay, waiterMaxAttempts, 60);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        Application application = Application.of(task, this, id);
        Set<String> enough = waitForCompletion || deferrable ? Set.of("STARTED") : Set.of("STARTING", "STARTED");
        Progress progress = application.progress(enough, Set.of("STOPPED", "TERMINATED"));
        if (progress.state().equals("CREATED")) {
            application.call("StartApplication");
        }
        return progress;
    }

    @Override
    public void stop(TaskContext task, String id) {
        halt(task, id);
    }

    @Override
    public void halt(TaskContext task, String id) {
        Application application = Application.of(task, this, id);
        if (application.progress(Set.of("STARTING", "STARTED"), Set.of()).succeeded()) {
            application.call("StopApplication");
        }
    }
}
