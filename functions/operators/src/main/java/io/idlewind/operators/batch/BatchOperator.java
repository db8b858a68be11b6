package io.idlewind.operators.batch;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.idlewind.api.Aliases;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.bash.ContainerCommands;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.LogTail;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Runs an AWS Batch job. Its result is the job's id.")
@Aliases("AwsBatchOperator")
public record BatchOperator(
        @Doc("The job's name.") @Templated String jobName,
        @Doc("The job definition's name or ARN.") @Templated String jobDefinition,
        @Doc("The queue's name or ARN.") @Templated String jobQueue,

        @Doc("SubmitJob's containerOverrides.") @Aliases("overrides") @Templated @Nullable
        Map<String, CodeTree> containerOverrides,

        @Doc("SubmitJob's arrayProperties.") @Templated @Nullable
        Map<String, Object> arrayProperties,

        @Doc("SubmitJob's ecsPropertiesOverride.") @Templated @Nullable
        Map<String, CodeTree> ecsPropertiesOverride,

        @Doc("SubmitJob's eksPropertiesOverride.") @Templated @Nullable
        Map<String, CodeTree> eksPropertiesOverride,

        @Doc("SubmitJob's nodeOverrides.") @Templated @Nullable
        Map<String, CodeTree> nodeOverrides,

        @Doc("The share, for a queue with a fair-share policy.") @Templated @Nullable
        String shareIdentifier,

        @Doc("The job's priority within its share.") @Nullable
        Integer schedulingPriorityOverride,

        @Doc("Values for the definition's Ref:: placeholders.") @Templated @Nullable
        Map<String, Object> parameters,

        @Doc("SubmitJob's retryStrategy.") @Templated @Nullable
        Map<String, Object> retryStrategy,

        @Doc("The job's tags.") @Templated @Default("{}") Map<String, Object> tags,

        @Doc("How long Batch lets each attempt run.") @Nullable
        Duration submitJobTimeout,

        @Doc("Whether to copy up to 10,000 lines of the job's log rather than 100.") @Templated @Default("false")
        boolean awslogsEnabled,

        @Doc(Polling.WAIT) @Default("true") @Templated boolean waitForCompletion,

        @Doc(Polling.DEFERRABLE) @Default("false") boolean deferrable,
        @Doc(Polling.DELAY) @Nullable Duration pollInterval,
        @Doc(Polling.ATTEMPTS) @Nullable Integer maxRetries,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    private static final int JOBS_PER_DESCRIBE = 100;

    @Override
    public String submit(TaskContext task, String token) throws InterruptedException {
        return batch(task)
                .callOnce(
                        "SubmitJob",
                        Args.of("jobName", jobName)
                                .and("jobDefinition", jobDefinition)
                                .and("jobQueue", jobQueue)
                                .and(
                                        "containerOverrides",
                                        ContainerCommands.checked("container_overrides", containerOverrides))
                                .and("arrayProperties", arrayProperties)
                                .and(
                                        "ecsPropertiesOverride",
                                        ContainerCommands.checked("ecs_properties_override", ecsPropertiesOverride))
                                .and(
                                        "eksPropertiesOverride",
                                        ContainerCommands.checked("eks_properties_override", eksPropertiesOverride))
                                .and("nodeOverrides", ContainerCommands.checked("node_overrides", nodeOverrides))
                                .and("shareIdentifier", shareIdentifier)
                                .and("schedulingPriorityOverride", schedulingPriorityOverride)
                                .and("parameters", parameters)
                                .and("retryStrategy", retryStrategy)
                                .and(
                                        "timeout",
                                        submitJobTimeout == null
                                                ? null
                                                : Args.of("attemptDurationSeconds", submitJobTimeout.toSeconds()))
                                .and("tags", Args.of(tags).and(MARK, token)))
                .path("jobId")
                .asText();
    }

    /** With a filter, jobs in every state are listed. Only their descriptions have tags. */
    @Override
    public Optional<String> search(TaskContext task, String token) {
        AwsApi batch = batch(task);
        Args named = Args.of("jobQueue", jobQueue)
                .and("filters", List.of(Map.of("name", "JOB_NAME", "values", List.of(jobName))));
        List<String> ids = batch.list("ListJobs", named, "nextToken", "jobSummaryList")
                .filter(job -> job.path("createdAt").asLong(Long.MAX_VALUE)
                        >= AwsJob.earliestStart(task).toEpochMilli())
                .map(job -> job.path("jobId").asText())
                .toList();
        return Lists.partition(ids, JOBS_PER_DESCRIBE).stream()
                .flatMap(some -> batch.call("DescribeJobs", Args.of("jobs", some))
                        .path("jobs")
                        .valueStream())
                .filter(job -> job.path("tags").path(MARK).asText().equals(token))
                .map(job -> job.path("jobId").asText())
                .findFirst();
    }

    @Override
    public String link(TaskContext task, String id) {
        return batch(task).console("batch/home#jobs/detail/" + id);
    }

    @Override
    public Polling polling() {
        return new Polling(waitForCompletion || deferrable, pollInterval, maxRetries, 30);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        return BatchSensor.progress(task, this, id);
    }

    @Override
    public Outcome<Object> ended(TaskContext task, String id, Progress progress) {
        LogTail.ifReadable(task, () -> copyLog(task, id, progress.description()));
        return progress.outcome(id);
    }

    @Override
    public void halt(TaskContext task, String id) {
        batch(task).call("TerminateJob", Args.of("jobId", id).and("reason", "Stopped by Idlewind"));
    }

    /** An array's log is that of its first child. The stream's place in a description depends on the kind of job. */
    private void copyLog(TaskContext task, String id, JsonNode job) {
        JsonNode logged = job.at("/arrayProperties/size").asInt() > 0
                ? progress(task, id + ":0").description()
                : job;
        JsonNode stream = logged.at("/container/logStreamName");
        JsonNode options = logged.findPath("logConfiguration").path("options");
        String name = (stream.isTextual() ? stream : logged.findPath("logStreamName")).asText();
        if (!name.isEmpty()) {
            LogTail.of(
                            task,
                            this,
                            options.path("awslogs-region").textValue(),
                            options.path("awslogs-group").asText("/aws/batch/job"),
                            name)
                    .copy(task, awslogsEnabled ? LogTail.MOST_LINES : LogTail.LINES);
        }
    }

    private AwsApi batch(TaskContext task) {
        return Service.BATCH.open(task, this);
    }
}
