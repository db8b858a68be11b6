package io.idlewind.operators.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.TaskContext;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import java.util.Optional;
import java.util.Set;

/** A CloudFormation stack, by name or id. */
record CloudStack(AwsApi formation, String name) {
    static CloudStack of(TaskContext task, AwsOperator operator, String name) {
        return new CloudStack(Service.CLOUDFORMATION.open(task, operator), name);
    }

    /** Any status but the two given is a failure. Empty if there is no such stack. */
    Optional<Progress> progress(String pending, String complete) {
        return formation
                .callIfFound("DescribeStacks", Args.of("StackName", name))
                .map(reply -> {
                    JsonNode stack = reply.at("/Stacks/0");
                    String status = stack.path("StackStatus").asText();
                    return Progress.of(
                            "Stack " + name,
                            stack,
                            "/StackStatus",
                            "/StackStatusReason",
                            Set.of(complete),
                            status.equals(pending) ? Set.of() : Set.of(status));
                });
    }
}
