package io.idlewind.operators.ecs;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Service;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Waits until an ECS task is in a state.")
public record EcsTaskStateSensor(
        @Doc("The cluster's name or ARN.") @Templated String cluster,
        @Doc("The task's id or ARN.") @Templated String task,

        @Doc("The state to wait for.") @Templated @Default("RUNNING")
        String targetState,

        @Doc("States that fail the sensor.") @Templated @Default("[\"STOPPED\"]")
        List<String> failureStates,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext context) {
        return EcsTask.progress(
                        context, Service.ECS.open(context, this), cluster, task, List.of(targetState), failureStates)
                .sensed(context);
    }
}
