package io.idlewind.operators.cloudformation;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Starts to delete a CloudFormation stack. CloudFormationDeleteStackSensor waits for it.")
public record CloudFormationDeleteStackOperator(
        @Doc("The stack's name.") @Templated String stackName,

        @Doc("More of DeleteStack's arguments.") @Templated @Default("{}")
        Map<String, Object> cloudformationParameters,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {
    @Override
    public Outcome<Void> run(TaskContext task) {
        Service.CLOUDFORMATION
                .open(task, this)
                .call(
                        "DeleteStack",
                        Args.of("StackName", stackName)
                                .andThoseOf("cloudformation_parameters", cloudformationParameters));
        task.log().info("Deleting " + stackName);
        return Outcome.done();
    }
}
