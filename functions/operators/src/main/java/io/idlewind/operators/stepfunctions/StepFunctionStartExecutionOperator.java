package io.idlewind.operators.stepfunctions;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Replies;
import io.idlewind.operators.sdk.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Doc("Starts an execution of a state machine. Its result is the execution's ARN.")
public record StepFunctionStartExecutionOperator(
        @Doc("The ARN of the state machine, or of a version or alias.") @Templated
        String stateMachineArn,

        @Doc("The execution's name, which Step Functions allows once in 90 days.") @Templated @Nullable
        String name,

        @Doc("The input: a map, or JSON text.") @Templated @Nullable
        Object stateMachineInput,

        @Doc("Whether to redrive the failed execution of that name instead.") @Templated @Default("false")
        boolean isRedriveExecution,

        @Doc("Whether to wait until the execution has ended. No worker is held meanwhile.")
        @Aliases("wait_for_completion")
        @Default("false")
        boolean deferrable,

        @Doc(Polling.DELAY) @Nullable Duration waiterDelay,
        @Doc(Polling.ATTEMPTS) @Nullable Integer waiterMaxAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    private static final Pattern MACHINE =
            Pattern.compile("(arn:[^:]+:states:[^:]+:[^:]+):stateMachine:([^:]+)(?::[^:]+)?");

    public StepFunctionStartExecutionOperator {
        if (isRedriveExecution && name == null) {
            throw new IllegalArgumentException("is_redrive_execution needs the execution's name");
        }
        if (!MACHINE.matcher(stateMachineArn).matches()) {
            throw new IllegalArgumentException(
                    "state_machine_arn must look like arn:aws:states:REGION:ACCOUNT:stateMachine:NAME");
        }
    }

    /** The name is the mark: no two executions of a standard workflow have the same. */
    @Override
    public String submit(TaskContext task, String token) throws InterruptedException {
        if (isRedriveExecution) {
            steps(task)
                    .call(
                            "RedriveExecution",
                            Args.of("executionArn", executionArn(token)).and("clientToken", token));
            return executionArn(token);
        }
        return steps(task)
                .callOnce(
                        "StartExecution",
                        Args.of("stateMachineArn", stateMachineArn)
                                .and("name", requireNonNullElse(name, token))
                                .and("input", Args.json(stateMachineInput)))
                .path("executionArn")
                .asText();
    }

    /** An older execution with the user's own name is not this task's. */
    @Override
    public Optional<String> search(TaskContext task, String token) {
        String began = isRedriveExecution ? "redriveDate" : "startDate";
        Instant earliest =
                name == null ? Instant.EPOCH : task.task().startedAt().minusSeconds(5);
        return steps(task)
                .callIfFound("DescribeExecution", Args.of("executionArn", executionArn(token)))
                .filter(execution -> execution.has(began) && !Replies.isBefore(execution.path(began), earliest))
                .map(_ -> executionArn(token));
    }

    /** An Express workflow's executions cannot be found, and its names need not be unique. */
    @Override
    public Optional<String> find(TaskContext task, String token) {
        Optional<String> found = AwsJob.super.find(task, token);
        if (found.isEmpty() && !isStandard(task)) {
            throw new TaskFailure("the workflow may have started, and an Express one cannot be looked up;"
                    + " only a retry starts it again");
        }
        return found;
    }

    @Override
    public Outcome<Object> check(TaskContext task, String arn) {
        return deferrable && isExpress(arn)
                ? Outcome.failedForGood(
                        "the workflow has started, but an Express one cannot be waited for; remove deferrable"
                                + " or wait_for_completion")
                : AwsJob.super.check(task, arn);
    }

    @Override
    public void stop(TaskContext task, String arn) {
        if (!isExpress(arn)) {
            AwsJob.super.stop(task, arn);
        }
    }

    @Override
    public String link(TaskContext task, String arn) {
        return steps(task).console("states/home#/v2/executions/details/" + arn);
    }

    @Override
    public Polling polling() {
        return new Polling(deferrable, waiterDelay, waiterMaxAttempts, 60);
    }

    @Override
    public Progress progress(TaskContext task, String arn) {
        return StepFunctionExecutionSensor.progress(task, this, arn);
    }

    @Override
    public void halt(TaskContext task, String arn) {
        steps(task).call("StopExecution", Args.of("executionArn", arn).and("cause", "Stopped by Idlewind"));
    }

    private boolean isStandard(TaskContext task) {
        String machine = MACHINE.matcher(stateMachineArn).replaceFirst("$1:stateMachine:$2");
        return steps(task)
                .call("DescribeStateMachine", Args.of("stateMachineArn", machine))
                .path("type")
                .asText()
                .equals("STANDARD");
    }

    private static boolean isExpress(String executionArn) {
        return executionArn.matches("arn:[^:]+:states:[^:]+:[^:]+:express:.*");
    }

    private String executionArn(String token) {
        return MACHINE.matcher(stateMachineArn).replaceFirst("$1:execution:$2:") + requireNonNullElse(name, token);
    }

    private AwsApi steps(TaskContext task) {
        return Service.STEP_FUNCTIONS.open(task, this);
    }
}
