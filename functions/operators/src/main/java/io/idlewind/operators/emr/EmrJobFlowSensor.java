package io.idlewind.operators.emr;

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
import org.jspecify.annotations.Nullable;

@Doc("Waits until an EMR cluster is in one of some states.")
public record EmrJobFlowSensor(
        @Doc("The cluster's id.") @Templated String jobFlowId,

        @Doc("The states to wait for.") @Templated @Default("[\"TERMINATED\"]")
        List<String> targetStates,

        @Doc("States that fail the sensor.") @Templated @Default("[\"TERMINATED_WITH_ERRORS\"]")
        List<String> failedStates,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        return progress(task, this, jobFlowId, targetStates, failedStates).sensed(task);
    }

    static Progress progress(
            TaskContext task, AwsOperator operator, String id, List<String> succeeded, List<String> failed) {
        JsonNode cluster = Service.EMR
                .open(task, operator)
                .call("DescribeCluster", Args.of("ClusterId", id))
                .path("Cluster");
        return Progress.of(
                "EMR cluster " + id, cluster, "/Status/State", "/Status/StateChangeReason/Message", succeeded, failed);
    }
}
