package io.idlewind.operators.notify;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.MessageAttributeValue;
import software.amazon.awssdk.services.sns.model.PublishRequest;

@Doc("Publishes a message to an SNS topic.")
@Aliases("send_sns_notification")
public record SnsNotifier(
        @Doc("The topic's ARN.") @Templated String targetArn,

        @Doc("The message; by default, what happened.") @Templated @Nullable
        String message,

        @Doc("The subject for e-mail subscribers, put on one line and cut to the 99 characters that SNS takes.")
        @Templated
        @Nullable
        String subject,

        @Doc("Text, numbers or lists for subscriptions to filter on.") @Templated @Default("{}")
        Map<String, Object> messageAttributes,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {
    private static final int LONGEST_SUBJECT = 99;

    @Override
    public Outcome<Void> run(TaskContext task) {
        String line = Wording.oneLine(requireNonNullElse(subject, ""));
        PublishRequest request = PublishRequest.builder()
                .targetArn(targetArn)
                .subject(Ascii.truncate(line.isEmpty() ? Wording.headline(task) : line, LONGEST_SUBJECT, "..."))
                .message(requireNonNullElse(message, Wording.summary(task).text()))
                .messageAttributes(Maps.transformValues(messageAttributes, SnsNotifier::attribute))
                .build();
        task.log()
                .info("Published message "
                        + client(task, SnsClient::builder).publish(request).messageId());
        return Outcome.done();
    }

    private static MessageAttributeValue attribute(Object value) {
        MessageAttributeValue.Builder attribute = MessageAttributeValue.builder();
        if (value instanceof List<?>) {
            return attribute
                    .dataType("String.Array")
                    .stringValue(new ObjectMapper().valueToTree(value).toString())
                    .build();
        }
        if (value instanceof String || value instanceof Number) {
            return attribute
                    .dataType(value instanceof Number ? "Number" : "String")
                    .stringValue(value.toString())
                    .build();
        }
        throw new TaskFailure("each of message_attributes must be text, a number or a list");
    }
}
