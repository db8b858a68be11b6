package io.idlewind.operators.sns;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Publishes a message to an SNS topic. Its result is SNS's reply, with the MessageId.")
public record SnsPublishOperator(
        @Doc("The ARN of the topic or endpoint.") @Templated String targetArn,
        @Doc("The message.") @Templated String message,

        @Doc("The subject for e-mail subscribers.") @Templated @Nullable
        String subject,

        @Doc("Text, numbers or lists for subscriptions to filter on.") @Templated @Default("{}")
        Map<String, Object> messageAttributes,

        @Doc("For a FIFO topic: what makes two messages the same.") @Templated @Nullable
        String messageDeduplicationId,

        @Doc("For a FIFO topic: the group within which order is kept.") @Templated @Nullable
        String messageGroupId,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<JsonNode>, AwsOperator {
    @Override
    public Outcome<JsonNode> run(TaskContext task) {
        JsonNode reply = Service.SNS
                .open(task, this)
                .call(
                        "Publish",
                        Args.of("TargetArn", targetArn)
                                .and("Message", message)
                                .and("Subject", subject)
                                .and(
                                        "MessageAttributes",
                                        messageAttributes.isEmpty()
                                                ? null
                                                : Maps.transformValues(
                                                        messageAttributes, SnsPublishOperator::attribute))
                                .and("MessageDeduplicationId", messageDeduplicationId)
                                .and("MessageGroupId", messageGroupId));
        task.log().info("Published message " + reply.path("MessageId").asText());
        return Outcome.success(reply);
    }

    private static Map<String, Object> attribute(@Nullable Object given) {
        Object value = Args.plain(given);
        if (!(value instanceof String || value instanceof Number || value instanceof List)) {
            throw new TaskFailure("each of message_attributes must be text, a number or a list");
        }
        String type = value instanceof List ? "String.Array" : value instanceof Number ? "Number" : "String";
        return Args.of("DataType", type).and("StringValue", Args.json(value)).toMap();
    }
}
