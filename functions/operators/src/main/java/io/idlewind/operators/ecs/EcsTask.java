package io.idlewind.operators.ecs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.TaskContext;
import io.idlewind.operators.job.LogTail;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A task as ECS describes it. */
record EcsTask(JsonNode description) {
    static Progress progress(
            TaskContext task, AwsApi ecs, String cluster, String arn, List<String> succeeded, List<String> failed) {
        String subject = "ECS task " + lastPart(arn);
        JsonNode found = ecs.call("DescribeTasks", Args.of("cluster", cluster).and("tasks", List.of(arn)))
                .at("/tasks/0");
        return found.isMissingNode()
                ? Progress.unknown(task, subject)
                : Progress.of(subject, found, "/lastStatus", "/stoppedReason", succeeded, failed);
    }

    static String lastPart(String arn) {
        return arn.substring(arn.lastIndexOf('/') + 1);
    }

    /** Why a stopped task did not succeed. A container that is told to stop may exit with 0, its work undone. */
    Optional<String> fault() {
        String reason = description.path("stoppedReason").asText();
        if (wasCutShort()) {
            return Optional.of("the ECS task was stopped with "
                    + description.path("stopCode").asText("no code") + ": " + reason);
        }
        return failedContainers()
                .findFirst()
                .map(container -> "container " + container.path("name").asText()
                        + (container.has("exitCode") ? " exited with " + container.path("exitCode") : " did not run")
                        + ": " + container.path("reason").asText(reason));
    }

    boolean failedOnlyWith(List<Integer> exitCodes) {
        return !wasCutShort()
                && failedContainers()
                        .allMatch(container -> container.has("exitCode")
                                && exitCodes.contains(container.path("exitCode").asInt()));
    }

    /** Where the operator's arguments, or else the task definition, say that the container's log is. */
    Optional<LogTail> log(TaskContext task, EcsRunTaskOperator operator) {
        String container = requireNonNullElse(
                operator.containerName(),
                failedContainers()
                        .findFirst()
                        .orElse(description.at("/containers/0"))
                        .path("name")
                        .asText());
        String id = lastPart(description.path("taskArn").asText());
        String group = operator.awslogsGroup();
        String prefix = operator.awslogsStreamPrefix();
        if (group != null && prefix != null) {
            boolean whole = containers()
                    .anyMatch(each -> prefix.endsWith("/" + each.path("name").asText()));
            // The result comes from this log, so it is the same container's whatever has failed.
            String named = requireNonNullElse(
                    operator.containerName(),
                    description.at("/containers/0/name").asText());
            return Optional.of(LogTail.of(
                    task,
                    operator,
                    operator.awslogsRegion(),
                    group,
                    (whole ? prefix : prefix + "/" + named) + "/" + id));
        }
        return operator.ecs(task)
                .call(
                        "DescribeTaskDefinition",
                        Args.of(
                                "taskDefinition",
                                description.path("taskDefinitionArn").asText()))
                .at("/taskDefinition/containerDefinitions")
                .valueStream()
                .filter(definition -> definition.path("name").asText().equals(container))
                .map(definition -> definition.at("/logConfiguration/options"))
                .filter(options -> options.has("awslogs-stream-prefix"))
                .findFirst()
                .map(options -> LogTail.of(
                        task,
                        operator,
                        options.path("awslogs-region").asText(operator.awslogsRegion()),
                        options.path("awslogs-group").asText(),
                        options.path("awslogs-stream-prefix").asText() + "/" + container + "/" + id));
    }

    private boolean wasCutShort() {
        return !description.path("stopCode").asText("EssentialContainerExited").equals("EssentialContainerExited")
                || description.path("stoppedReason").asText().startsWith("Host EC2");
    }

    private Stream<JsonNode> failedContainers() {
        return containers().filter(container -> container.path("exitCode").asInt(1) != 0);
    }

    private Stream<JsonNode> containers() {
        return description.path("containers").valueStream();
    }
}
