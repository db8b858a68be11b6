package io.idlewind.operators.bedrock;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Invokes a model on Bedrock, once. Its result is the model's answer.")
public record BedrockInvokeModelOperator(
        @Doc("The id or ARN of the model or inference profile.") @Templated
        String modelId,

        @Doc("The request, in the model's own format.") @Templated
        Map<String, Object> inputData,

        @Doc("The request's media type.") @Templated @Default("application/json")
        String contentType,

        @Doc("The answer's media type, which must be a kind of JSON.") @Templated @Default("application/json")
        String acceptType,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<JsonNode>, AwsOperator {
    @Override
    public Outcome<JsonNode> run(TaskContext task) throws InterruptedException {
        JsonNode reply = Service.BEDROCK_RUNTIME
                .open(task, this)
                .callOnce(
                        "InvokeModel",
                        Args.of("modelId", modelId)
                                .and("body", Args.json(inputData))
                                .and("contentType", contentType)
                                .and("accept", acceptType));
        return Outcome.success(Replies.parse(Replies.text(reply.path("body")), "the model's answer"));
    }
}
