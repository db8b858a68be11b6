package io.idlewind.operators.stepfunctions;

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
import io.idlewind.operators.sdk.Replies;
import io.idlewind.operators.sdk.Service;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Waits until an execution has succeeded, and pushes what it gave as the XCom output.")
public record StepFunctionExecutionSensor(
        @Doc("The execution's ARN.") @Templated String executionArn,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        Progress progress = progress(task, this, executionArn);
        if (progress.succeeded()) {
            task.xcom().push("output", output(progress));
        }
        return progress.sensed(task);
    }

    static Progress progress(TaskContext task, AwsOperator operator, String arn) {
        JsonNode execution =
                Service.STEP_FUNCTIONS.open(task, operator).call("DescribeExecution", Args.of("executionArn", arn));
        Progress progress = Progress.of(
                "Execution " + arn,
                execution,
                "/status",
                "/error",
                Set.of("SUCCEEDED"),
                Set.of("FAILED", "TIMED_OUT", "ABORTED"));
        return progress.with(
                progress.verdict(),
                (progress.detail() + " " + execution.path("cause").asText()).strip());
    }

    static JsonNode output(Progress progress) {
        return Replies.parse(progress.description().path("output").asText("null"), "the execution's output");
    }
}
