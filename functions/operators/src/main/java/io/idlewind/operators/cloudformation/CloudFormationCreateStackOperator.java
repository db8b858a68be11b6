package io.idlewind.operators.cloudformation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.ExternalJob;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Starts to create a CloudFormation stack. CloudFormationCreateStackSensor waits for it.")
public record CloudFormationCreateStackOperator(
        @Doc("The stack's name.") @Templated String stackName,
        @Doc("CreateStack's arguments.") @Templated Map<String, Object> cloudformationParameters,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements ExternalJob<Void>, AwsOperator {
    @Override
    public String start(TaskContext task, String token) throws InterruptedException {
        Args stack = Args.of("StackName", stackName)
                .and("ClientRequestToken", mark(token))
                .andThoseOf("cloudformation_parameters", cloudformationParameters);
        return formation(task).callOnce("CreateStack", stack).path("StackId").asText();
    }

    /** Each event of the creation carries the request's token. */
    @Override
    public Optional<String> find(TaskContext task, String token) {
        return AwsJob.searching(
                () -> formation(task).callIfFound("DescribeStackEvents", Args.of("StackName", stackName)).stream()
                        .flatMap(reply -> reply.path("StackEvents").valueStream())
                        .filter(event ->
                                event.path("ClientRequestToken").asText().equals(mark(token)))
                        .map(event -> event.path("StackId").asText())
                        .findFirst());
    }

    @Override
    public Outcome<Void> check(TaskContext task, String id) {
        task.log()
                .info("Creating " + stackName + ": "
                        + formation(task)
                                .console("cloudformation/home#/stacks/events?stackId=" + URLEncoder.encode(id, UTF_8)));
        return Outcome.done();
    }

    private String mark(String token) {
        return String.valueOf(cloudformationParameters.getOrDefault("ClientRequestToken", token));
    }

    private AwsApi formation(TaskContext task) {
        return Service.CLOUDFORMATION.open(task, this);
    }
}
