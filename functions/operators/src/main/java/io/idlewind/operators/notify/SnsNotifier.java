package io.idlewind.operators.notify;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sns.SnsPublishOperator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
        new SnsPublishOperator(
                        targetArn,
                        requireNonNullElse(message, Wording.summary(task).text()),
                        Ascii.truncate(line.isEmpty() ? Wording.headline(task) : line, LONGEST_SUBJECT, "..."),
                        messageAttributes,
                        null,
                        null,
                        awsConnId,
                        regionName,
                        verify)
                .run(task);
        return Outcome.done();
    }
}
