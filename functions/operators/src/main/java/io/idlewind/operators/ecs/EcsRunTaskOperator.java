package io.idlewind.operators.ecs;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Aliases;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Runs a task on ECS or Fargate. With awslogs_group, its result is the last line of the container's log.")
@Aliases({"EcsOperator", "ECSOperator"})
public record EcsRunTaskOperator(
        @Doc("The task definition's family, family:revision or ARN.") @Templated
        String taskDefinition,

        @Doc("The cluster's name or ARN.") @Templated String cluster,

        @Doc("RunTask's overrides, such as containerOverrides.") @Templated @Default("{}")
        Map<String, CodeTree> overrides,

        @Doc("EC2, FARGATE or EXTERNAL. A capacity_provider_strategy takes its place.")
        @Templated
        @Default("EC2")
        @Nullable
        String launchType,

        @Doc("RunTask's capacityProviderStrategy.") @Templated @Default("[]")
        List<Map<String, Object>> capacityProviderStrategy,

        @Doc("RunTask's volumeConfigurations.") @Templated @Nullable
        List<Map<String, Object>> volumeConfigurations,

        @Doc("The task group.") @Templated @Nullable String group,

        @Doc("RunTask's placementConstraints.") @Templated @Nullable
        List<Map<String, Object>> placementConstraints,

        @Doc("RunTask's placementStrategy.") @Templated @Nullable
        List<Map<String, Object>> placementStrategy,

        @Doc("The Fargate platform's version.") @Templated @Nullable
        String platformVersion,

        @Doc("RunTask's networkConfiguration.") @Templated @Nullable
        Map<String, Object> networkConfiguration,

        @Doc("The task's tags.") @Templated @Default("{}") Map<String, String> tags,

        @Doc("TASK_DEFINITION to copy its tags.") @Templated @Nullable
        String propagateTags,

        @Doc("The container's log group; by default, as in the task definition.") @Templated @Nullable
        String awslogsGroup,

        @Doc("The log group's Region.") @Templated @Nullable String awslogsRegion,

        @Doc("The log stream's prefix, with or without /container after it.") @Templated @Nullable
        String awslogsStreamPrefix,

        @Doc("The container whose log is copied; by default, the first.") @Templated @Nullable
        String containerName,

        @Doc("How many of the log's last lines a failure's reason holds.") @Templated @Default("10")
        int numberLogsException,

        @Doc("Exit codes that skip the task.") @Default("[]")
        List<Integer> skipOnExitCode,

        @Doc("A task is always followed after a lost worker, so this cannot be false.") @Default("true")
        boolean reattach,

        @Doc("Whether to stop the ECS task on a cancel or timeout.") @Default("true")
        boolean stopTaskOnKill,

        @Doc(Polling.WAIT) @Default("true") @Templated boolean waitForCompletion,

        @Doc(Polling.DEFERRABLE) @Default("false") boolean deferrable,
        @Doc(Polling.DELAY) @Nullable Duration waiterDelay,
        @Doc(Polling.ATTEMPTS) @Nullable Integer waiterMaxAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    public EcsRunTaskOperator {
        if (!reattach) {
            throw new IllegalArgumentException(
                    "a running task is always followed, never started twice; remove reattach");
        }
        if ((awslogsGroup == null) != (awslogsStreamPrefix == null)) {
            throw new IllegalArgumentException("give both awslogs_group and awslogs_stream_prefix, or neither");
        }
    }

    @Override
    public String submit(TaskContext task, String token) {
        JsonNode reply = ecs(task)
                .call(
                        "RunTask",
                        Args.of("clientToken", token)
                                .and("startedBy", token)
                                .and("cluster", cluster)
                                .and("taskDefinition", taskDefinition)
                                .and("overrides", ContainerCommands.checked("overrides", overrides))
                                .and("launchType", capacityProviderStrategy.isEmpty() ? launchType : null)
                                .and(
                                        "capacityProviderStrategy",
                                        capacityProviderStrategy.isEmpty() ? null : capacityProviderStrategy)
                                .and("volumeConfigurations", volumeConfigurations)
                                .and("group", group)
                                .and("placementConstraints", placementConstraints)
                                .and("placementStrategy", placementStrategy)
                                .and("platformVersion", platformVersion)
                                .and("networkConfiguration", networkConfiguration)
                                .and(
                                        "tags",
                                        tags.isEmpty()
                                                ? null
                                                : tags.entrySet().stream()
                                                        .map(tag ->
                                                                Map.of("key", tag.getKey(), "value", tag.getValue()))
                                                        .toList())
                                .and("propagateTags", propagateTags));
        if (reply.path("tasks").isEmpty()) {
            throw new TaskFailure("ECS could not place the task: " + reply.path("failures"));
        }
        return reply.at("/tasks/0/taskArn").asText();
    }

    /** This lists only tasks that still run. For one that has stopped, the client token gives the same task again. */
    @Override
    public Optional<String> search(TaskContext task, String token) {
        return ecs(task)
                .list("ListTasks", Args.of("cluster", cluster).and("startedBy", token), "nextToken", "taskArns")
                .map(JsonNode::asText)
                .findFirst();
    }

    @Override
    public String link(TaskContext task, String arn) {
        return ecs(task).console("ecs/v2/clusters/" + EcsTask.lastPart(cluster) + "/tasks/" + EcsTask.lastPart(arn));
    }

    @Override
    public Polling polling() {
        return new Polling(waitForCompletion || deferrable, waiterDelay, waiterMaxAttempts, 6);
    }

    @Override
    public Outcome<Object> check(TaskContext task, String arn) {
        task.xcom().push("ecs_task_arn", arn);
        return AwsJob.super.check(task, arn);
    }

    @Override
    public Progress progress(TaskContext task, String arn) {
        return EcsTask.progress(task, ecs(task), cluster, arn, List.of("STOPPED"), List.of());
    }

    @Override
    public Outcome<Object> started(TaskContext task, String arn) {
        return Outcome.done();
    }

    @Override
    public Outcome<Object> ended(TaskContext task, String arn, Progress progress) {
        EcsTask stopped = new EcsTask(progress.description());
        Optional<String> fault = stopped.fault();
        List<String> lines = new ArrayList<>();
        Runnable copyLog = () -> stopped.log(task, this)
                .ifPresent(log -> lines.addAll(log.copy(task, Math.max(LogTail.LINES, numberLogsException))));
        if (fault.isEmpty() && awslogsGroup != null) {
            // The result is read from the log, so here a log that cannot be read is an error.
            copyLog.run();
            return Outcome.success(lines.isEmpty() ? null : lines.getLast());
        }
        LogTail.ifReadable(task, copyLog);
        if (fault.isEmpty()) {
            return Outcome.done();
        }
        if (stopped.failedOnlyWith(skipOnExitCode)) {
            return Outcome.skipped(fault.get());
        }
        List<String> last =
                lines.subList(lines.size() - Math.clamp(numberLogsException, 0, lines.size()), lines.size());
        return Outcome.failed((fault.get() + "\n" + String.join("\n", last)).strip());
    }

    @Override
    public void stop(TaskContext task, String arn) {
        if (stopTaskOnKill) {
            AwsJob.super.stop(task, arn);
        }
    }

    @Override
    public void halt(TaskContext task, String arn) {
        ecs(task).call("StopTask", Args.of("cluster", cluster).and("task", arn).and("reason", "Stopped by Idlewind"));
    }

    AwsApi ecs(TaskContext task) {
        return Service.ECS.open(task, this);
    }
}
