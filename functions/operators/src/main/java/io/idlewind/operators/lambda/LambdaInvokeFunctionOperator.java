package io.idlewind.operators.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Replies;
import io.idlewind.operators.sdk.Service;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

@Doc("Invokes a Lambda function, once. Its result is the function's answer, as text.")
@Aliases("AwsLambdaInvokeFunctionOperator")
public record LambdaInvokeFunctionOperator(
        @Doc("The function's name or ARN.") @Templated String functionName,

        @Doc("The event: a map, or JSON text.") @Templated @Nullable
        Object payload,

        @Doc("A version or alias.") @Templated @Nullable String qualifier,

        @Doc("RequestResponse, Event or DryRun.") @Templated @Nullable
        String invocationType,

        @Doc("Tail to copy the last 4 KB of the function's log.") @Nullable
        String logType,

        @Doc("Whether that copy keeps empty lines.") @Default("true")
        boolean keepEmptyLogLines,

        @Doc("JSON for the function's context, in base64.") @Templated @Nullable
        String clientContext,

        @Doc("Whether the result is the answer read as JSON, instead of its text.") @Default("false")
        boolean deserializePayload,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) throws InterruptedException {
        // Lambda reads no payload as {}. Java would send a request with no body again if its connection broke.
        String event = payload == null || payload.equals("") ? "{}" : Args.json(payload);
        JsonNode reply = Service.LAMBDA
                .open(task, this)
                .callOnce(
                        "Invoke",
                        Args.of("FunctionName", functionName)
                                .and("Payload", event)
                                .and("Qualifier", qualifier)
                                .and("InvocationType", invocationType)
                                .and("LogType", logType)
                                .and("ClientContext", clientContext));
        new String(Base64.getDecoder().decode(reply.path("LogResult").asText()), UTF_8)
                .lines()
                .filter(line -> keepEmptyLogLines || !line.isBlank())
                .forEach(task.log()::info);
        String answer = Replies.text(reply.path("Payload"));
        if (reply.has("FunctionError")) {
            return Outcome.failed("the function " + functionName + " failed: " + answer);
        }
        // A function that is invoked as an event answers nothing.
        return Outcome.success(
                deserializePayload && !answer.isEmpty() ? Replies.parse(answer, "the function's answer") : answer);
    }
}
