package io.idlewind.operators.aws;

import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.ConnectionCheck;
import io.idlewind.operators.http.Trust;
import java.nio.file.Path;
import java.util.Set;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sts.StsClient;

/** Tries an AWS connection by asking STS who it is. */
public final class AwsCheck implements ConnectionCheck {
    @Override
    public Set<String> types() {
        return Set.of("aws");
    }

    @Override
    public String check(Connection connection) {
        Trust trust = Trust.of(connection.extra("verify").orElse(null), () -> Path.of(""));
        try {
            return AwsClients.shared(StsClient::builder, new AwsSettings(connection, null, trust), false)
                    .getCallerIdentity()
                    .arn();
        } catch (SdkException e) {
            throw new TaskFailure("cannot sign in to AWS with " + connection + ": " + e.getMessage());
        }
    }
}
