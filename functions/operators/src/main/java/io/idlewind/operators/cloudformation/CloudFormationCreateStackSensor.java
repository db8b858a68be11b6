package io.idlewind.operators.cloudformation;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import org.jspecify.annotations.Nullable;

@Doc("Waits until a CloudFormation stack has been created, and fails if it is rolled back.")
public record CloudFormationCreateStackSensor(
        @Doc("The stack's name.") @Templated String stackName,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        return CloudStack.of(task, this, stackName)
                .progress("CREATE_IN_PROGRESS", "CREATE_COMPLETE")
                .map(progress -> progress.sensed(task))
                .orElseGet(() -> {
                    task.log().info("There is no stack " + stackName + " yet");
                    return Outcome.notYet();
                });
    }
}
