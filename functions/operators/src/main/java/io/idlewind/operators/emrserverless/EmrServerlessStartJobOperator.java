package io.idlewind.operators.emrserverless;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.LogTail;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Runs a job on an EMR Serverless application. Its result is the job run's id.")
public record EmrServerlessStartJobOperator(
        @Doc("The application's id.") @Templated String applicationId,
        @Doc("The role that the job runs as.") @Templated String executionRoleArn,

        @Doc("StartJobRun's jobDriver: sparkSubmit or hive.") @Templated
        Map<String, Object> jobDriver,

        @Doc("StartJobRun's configurationOverrides.") @Templated @Nullable
        Map<String, Object> configurationOverrides,

        @Doc("Your own idempotency token. A retry then finds the same run, even one that failed.") @Templated @Nullable
        String clientRequestToken,

        @Doc("More of StartJobRun's arguments.") @Templated @Default("{}")
        Map<String, Object> config,

        @Doc("The run's name.") @Templated @Nullable String name,

        @Doc("Whether to cancel the run on a cancel or timeout.") @Default("true")
        boolean cancelOnKill,

        @Doc(Polling.WAIT) @Default("true") @Templated boolean waitForCompletion,
        @Doc(Polling.DELAY) @Nullable Duration waiterDelay,
        @Doc(Polling.ATTEMPTS) @Nullable Integer waiterMaxAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    @Override
    public String submit(TaskContext task, String token) throws InterruptedException {
        Application application = application(task);
        application.makeReady();
        Args run = application
                .arguments()
                .and("clientToken", requireNonNullElse(clientRequestToken, token))
                .and("executionRoleArn", executionRoleArn)
                .and("jobDriver", jobDriver)
                .and("configurationOverrides", configurationOverrides)
                .and("name", name != null || config.containsKey("name") ? name : token)
                .andThoseOf("config", config);
        return application.emr().call("StartJobRun", run).path("jobRunId").asText();
    }

    /** A run with the user's own name is left to the client token. */
    @Override
    public Optional<String> search(TaskContext task, String token) {
        Application application = application(task);
        return application
                .emr()
                .list(
                        "ListJobRuns",
                        application.arguments().and("createdAtAfter", AwsJob.earliestStart(task)),
                        "nextToken",
                        "jobRuns")
                .filter(run -> run.path("name").asText().equals(token))
                .map(run -> run.path("id").asText())
                .findFirst();
    }

    @Override
    public String link(TaskContext task, String id) {
        return application(task).link();
    }

    @Override
    public Polling polling() {
        return new Polling(waitForCompletion, waiterDelay, waiterMaxAttempts, 60);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        return application(task).job(id, Set.of("SUCCESS"));
    }

    @Override
    public Outcome<Object> ended(TaskContext task, String id, Progress progress) {
        JsonNode logging = progress.description()
                .at("/configurationOverrides/monitoringConfiguration/cloudWatchLoggingConfiguration");
        if (logging.path("enabled").asBoolean()) {
            String driver = logging.path("logStreamNamePrefix").asText() + "/applications/" + applicationId + "/jobs/"
                    + id + (jobDriver.containsKey("hive") ? "/HIVE_DRIVER/" : "/SPARK_DRIVER/");
            for (String stream : List.of(driver + "stdout", driver + "stderr")) {
                LogTail.ifReadable(
                        task,
                        () -> LogTail.of(
                                        task,
                                        this,
                                        null,
                                        logging.path("logGroupName").asText("/aws/emr-serverless"),
                                        stream)
                                .copy(task, LogTail.LINES));
            }
        }
        return progress.outcome(id);
    }

    @Override
    public void stop(TaskContext task, String id) {
        if (cancelOnKill) {
            AwsJob.super.stop(task, id);
        }
    }

    @Override
    public void halt(TaskContext task, String id) {
        application(task).cancel(id);
    }

    private Application application(TaskContext task) {
        return Application.of(task, this, applicationId);
    }
}
