package io.idlewind.operators.sqs;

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
import io.idlewind.operators.sdk.Service;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Sends a message to an SQS queue. Its result is SQS's reply, with the MessageId.")
@Aliases("SQSPublishOperator")
public record SqsPublishOperator(
        @Doc("The queue's URL.") @Templated String sqsQueue,

        @Doc("The message: text, or a map to send as JSON.") @Templated
        Object messageContent,

        @Doc("SendMessage's MessageAttributes.") @Templated @Nullable
        Map<String, Object> messageAttributes,

        @Doc("How many seconds the message stays hidden.") @Templated @Default("0")
        int delaySeconds,

        @Doc("For a FIFO queue: the group within which order is kept.") @Templated @Nullable
        String messageGroupId,

        @Doc("For a FIFO queue: what makes two messages the same.") @Templated @Nullable
        String messageDeduplicationId,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<JsonNode>, AwsOperator {
    @Override
    public Outcome<JsonNode> run(TaskContext task) {
        JsonNode reply = Service.SQS
                .open(task, this)
                .call(
                        "SendMessage",
                        Args.of("QueueUrl", sqsQueue)
                                .and("MessageBody", Args.json(messageContent))
                                .and("MessageAttributes", messageAttributes)
                                .and("DelaySeconds", delaySeconds)
                                .and("MessageGroupId", messageGroupId)
                                .and("MessageDeduplicationId", messageDeduplicationId));
        task.log().info("Sent message " + reply.path("MessageId").asText());
        return Outcome.success(reply);
    }
}
