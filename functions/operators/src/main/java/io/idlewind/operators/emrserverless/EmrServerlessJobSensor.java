package io.idlewind.operators.emrserverless;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Waits until an EMR Serverless job run is in one of some states, and fails if it fails or is cancelled.")
public record EmrServerlessJobSensor(
        @Doc("The application's id.") @Templated String applicationId,
        @Doc("The job run's id.") @Templated String jobRunId,

        @Doc("The states to wait for.") @Default("[\"SUCCESS\"]")
        List<String> targetStates,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        return Application.of(task, this, applicationId)
                .job(jobRunId, targetStates)
                .sensed(task);
    }
}
