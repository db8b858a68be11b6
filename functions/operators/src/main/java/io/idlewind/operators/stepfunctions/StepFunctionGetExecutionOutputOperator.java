package io.idlewind.operators.stepfunctions;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.Progress;
import org.jspecify.annotations.Nullable;

@Doc("Returns the output of an execution, or the name of its error.")
public record StepFunctionGetExecutionOutputOperator(
        @Doc("The execution's ARN.") @Templated String executionArn,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<JsonNode>, AwsOperator {
    @Override
    public Outcome<JsonNode> run(TaskContext task) {
        Progress progress = StepFunctionExecutionSensor.progress(task, this, executionArn);
        task.log().info(progress.summary());
        JsonNode execution = progress.description();
        return Outcome.success(
                execution.has("output") ? StepFunctionExecutionSensor.output(progress) : execution.get("error"));
    }
}
