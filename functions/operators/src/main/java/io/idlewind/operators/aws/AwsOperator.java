package io.idlewind.operators.aws;

import io.idlewind.api.TaskContext;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;

/**
 * The three arguments that every AWS operator has. A record that declares them gets its clients from {@link #client}:
 *
 * <pre>{@code
 * @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable String awsConnId,
 * @Doc(REGION) @Templated @Nullable String regionName,
 * @Doc(VERIFY) @Templated @Nullable String verify
 * }</pre>
 */
public interface AwsOperator {
    String CONN_ID = "The AWS connection. Null, or aws_default when there is none, means the worker's own credentials.";
    String REGION = "The AWS Region, if not the connection's or the worker's.";
    String VERIFY = "False to accept any TLS certificate, or the path of a PEM file of authorities to trust.";

    @Nullable
    String awsConnId();

    @Nullable
    String regionName();

    @Nullable
    String verify();

    /** A shared client, which is not to be closed: {@code client(task, SnsClient::builder)}. */
    default <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(
            TaskContext task, Supplier<B> builder) {
        return AwsClients.shared(builder, AwsSettings.of(task, this), false);
    }

    /** The same for a call that does its work before it answers: it waits 15 minutes, and is never sent twice. */
    default <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C patientClient(
            TaskContext task, Supplier<B> builder) {
        return AwsClients.shared(builder, AwsSettings.of(task, this), true);
    }

    /** The arguments on their own, for a hook or a notifier. */
    record Of(
            @Nullable String awsConnId,
            @Nullable String regionName,
            @Nullable String verify) implements AwsOperator {}
}
