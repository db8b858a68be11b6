package io.idlewind.operators.emr;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Tells an EMR cluster to end.")
public record EmrTerminateJobFlowOperator(
        @Doc("The cluster's id.") @Templated String jobFlowId,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {
    @Override
    public Outcome<Void> run(TaskContext task) {
        Service.EMR.open(task, this).call("TerminateJobFlows", Args.of("JobFlowIds", List.of(jobFlowId)));
        task.log().info("Terminating the cluster " + jobFlowId);
        return Outcome.done();
    }
}
