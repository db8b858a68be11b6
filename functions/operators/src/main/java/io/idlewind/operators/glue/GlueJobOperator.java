package io.idlewind.operators.glue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Replies;
import io.idlewind.operators.sdk.Service;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Runs a Glue job, which it first creates if there is none of that name. Its result is the run's id.")
@Aliases("AwsGlueJobOperator")
public record GlueJobOperator(
        @Doc("The job's name.") @Templated @Default("aws_glue_default_job")
        String jobName,

        @Doc("The run's arguments, such as --day.") @Templated @Default("{}")
        Map<String, Object> scriptArgs,

        @Doc("More of StartJobRun's arguments.") @Templated @Default("{}")
        Map<String, Object> runJobKwargs,

        @Doc("For a new job: its description.") @Default("AWS Glue Job with Airflow")
        String jobDesc,

        @Doc("For a new job: an s3:// URL, or a file of the bundle to upload to s3_bucket.") @Templated @Nullable
        String scriptLocation,

        @Doc("For a new job: how many runs it may have at once.") @Default("1")
        int concurrentRunLimit,

        @Doc("For a new job: how often Glue itself retries a run.") @Default("0")
        int retryLimit,

        @Doc("For a new job: its capacity, 10 unless it has a WorkerType.") @Nullable
        Double numOfDpus,

        @Doc("The bucket for an uploaded script, and for a new job's LogUri.") @Templated @Nullable
        String s3Bucket,

        @Doc("For a new job: its role's name.") @Templated @Nullable
        String iamRoleName,

        @Doc("For a new job: its role's ARN.") @Templated @Nullable
        String iamRoleArn,

        @Doc("For a new job: more of CreateJob's arguments.") @Templated @Default("{}")
        Map<String, Object> createJobKwargs,

        @Doc("Whether to give a job that exists the settings of a new one.") @Default("false")
        boolean updateConfig,

        @Doc("Whether to replace an uploaded script that differs from the file.") @Default("false")
        boolean replaceScriptFile,

        @Doc("Whether to copy up to 10,000 lines of each log rather than 100.") @Default("false")
        boolean verbose,

        @Doc("Whether to stop the run on a cancel or timeout.") @Default("true")
        boolean stopJobRunOnKill,

        @Doc("How long to wait after the run, while Glue frees its place.") @Default("0")
        Duration sleepBeforeReturn,

        @Doc(Polling.WAIT) @Default("true") @Templated boolean waitForCompletion,

        @Doc(Polling.DEFERRABLE) @Default("false") boolean deferrable,
        @Doc(Polling.DELAY) @Nullable Duration jobPollInterval,

        @Doc("The same, for a task that was deferrable in Airflow. It wins over job_poll_interval.") @Nullable
        Duration waiterDelay,

        @Doc(Polling.ATTEMPTS) @Nullable Integer waiterMaxAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    public GlueJobOperator {
        if (iamRoleName != null && iamRoleArn != null) {
            throw new IllegalArgumentException("give iam_role_name or iam_role_arn, not both");
        }
        if (createJobKwargs.containsKey("WorkerType") != createJobKwargs.containsKey("NumberOfWorkers")) {
            throw new IllegalArgumentException(
                    "create_job_kwargs needs both WorkerType and NumberOfWorkers, or neither");
        }
        if (numOfDpus != null && createJobKwargs.containsKey("WorkerType")) {
            throw new IllegalArgumentException("give num_of_dpus or a WorkerType, not both");
        }
    }

    @Override
    public String submit(TaskContext task, String token) throws Exception {
        new GlueJobDefinition(task, this).ensure();
        Args run = Args.of("JobName", jobName)
                .and("Arguments", Args.of(scriptArgs).and("--" + MARK, token))
                .andThoseOf("run_job_kwargs", runJobKwargs);
        return glue(task).callOnce("StartJobRun", run).path("JobRunId").asText();
    }

    /** Runs are listed newest first. Glue's own retries of a run copy its arguments. */
    @Override
    public Optional<String> search(TaskContext task, String token) {
        if (glue(task).callIfFound("GetJob", Args.of("JobName", jobName)).isEmpty()) {
            return Optional.empty();
        }
        return glue(task)
                .list("GetJobRuns", Args.of("JobName", jobName), "NextToken", "JobRuns")
                .takeWhile(run -> !Replies.isBefore(run.path("StartedOn"), AwsJob.earliestStart(task)))
                .filter(run -> run.path("Arguments").path("--" + MARK).asText().equals(token))
                .map(run -> run.path("Id").asText())
                .findFirst();
    }

    @Override
    public String link(TaskContext task, String id) {
        return glue(task)
                .console("gluestudio/home#/job/"
                        + URLEncoder.encode(jobName, UTF_8).replace("+", "%20") + "/run/" + id);
    }

    @Override
    public Polling polling() {
        return new Polling(
                waitForCompletion || deferrable,
                waiterDelay != null ? waiterDelay : jobPollInterval,
                waiterMaxAttempts,
                60);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        Progress progress = GlueJobSensor.progress(task, this, jobName, id);
        JsonNode end = progress.description().path("CompletedOn");
        boolean cooling = progress.succeeded()
                && !sleepBeforeReturn.isZero()
                && end.isTextual()
                && !Replies.isBefore(end, task.now().minus(sleepBeforeReturn));
        return cooling ? progress.with(Progress.Verdict.PENDING, "") : progress;
    }

    @Override
    public Outcome<Object> ended(TaskContext task, String id, Progress progress) {
        GlueJobSensor.copyLogs(task, this, progress.description(), verbose);
        return progress.outcome(id);
    }

    @Override
    public void stop(TaskContext task, String id) {
        if (stopJobRunOnKill) {
            AwsJob.super.stop(task, id);
        }
    }

    @Override
    public void halt(TaskContext task, String id) {
        JsonNode errors = glue(task)
                .call("BatchStopJobRun", Args.of("JobName", jobName).and("JobRunIds", List.of(id)))
                .path("Errors");
        if (!errors.isEmpty()) {
            throw new TaskFailure("Glue did not stop the run: "
                    + errors.at("/0/ErrorDetail/ErrorMessage").asText());
        }
    }

    AwsApi glue(TaskContext task) {
        return Service.GLUE.open(task, this);
    }
}
