package io.idlewind.operators.batch;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Waits until an AWS Batch job has succeeded, and fails if it fails.")
public record BatchSensor(
        @Doc("The job's id.") @Templated String jobId,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        return progress(task, this, jobId).sensed(task);
    }

    static Progress progress(TaskContext task, AwsOperator operator, String id) {
        String subject = "Batch job " + id;
        JsonNode job = Service.BATCH
                .open(task, operator)
                .call("DescribeJobs", Args.of("jobs", List.of(id)))
                .at("/jobs/0");
        return job.isMissingNode()
                ? Progress.unknown(task, subject)
                : Progress.of(subject, job, "/status", "/statusReason", Set.of("SUCCEEDED"), Set.of("FAILED"));
    }
}
