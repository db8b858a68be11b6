package io.idlewind.operators.aws;

import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;

/** The credentials that a connection stands for: its keys, its profile or the worker's own, then any role it names. */
final class Credentials {
    private Credentials() {}

    static AwsCredentialsProvider of(AwsSettings settings) {
        AwsCredentialsProvider base = keys(settings)
                .<AwsCredentialsProvider>map(StaticCredentialsProvider::create)
                .or(() -> settings.extra("profile_name").map(ProfileCredentialsProvider::create))
                .orElseGet(() -> DefaultCredentialsProvider.builder().build());
        return settings.extra("role_arn")
                .map(role -> assume(role, settings, base))
                .orElse(base);
    }

    private static Optional<AwsCredentials> keys(AwsSettings settings) {
        Connection connection = settings.connection();
        Optional<String> id = Optional.ofNullable(connection.login()).or(() -> settings.extra("aws_access_key_id"));
        Optional<String> secret =
                Optional.ofNullable(connection.password()).or(() -> settings.extra("aws_secret_access_key"));
        if (id.isEmpty() && secret.isEmpty()) {
            return Optional.empty();
        }
        if (id.isEmpty() || secret.isEmpty()) {
            throw new TaskFailure(
                    connection
                            + " has half of an access key; give its id as the login and its secret as the password, or neither");
        }
        return Optional.of(settings.extra("aws_session_token")
                .<AwsCredentials>map(token -> AwsSessionCredentials.create(id.get(), secret.get(), token))
                .orElseGet(() -> AwsBasicCredentials.create(id.get(), secret.get())));
    }

    private static AwsCredentialsProvider assume(String role, AwsSettings settings, AwsCredentialsProvider base) {
        Connection connection = settings.connection();
        if (!settings.extra("assume_role_method").orElse("assume_role").equals("assume_role")) {
            throw new TaskFailure(connection + " has an assume_role_method other than assume_role, the only one here");
        }
        AssumeRoleRequest.Builder request =
                AssumeRoleRequest.builder().roleArn(role).roleSessionName("idlewind");
        if (connection.extra().get("assume_role_kwargs") instanceof Map<?, ?> options) {
            options.forEach((name, value) -> {
                switch (String.valueOf(name)) {
                    case "ExternalId" -> request.externalId(String.valueOf(value));
                    case "RoleSessionName" -> request.roleSessionName(String.valueOf(value));
                    case "DurationSeconds" -> request.durationSeconds(Integer.valueOf(String.valueOf(value)));
                    case "Policy" -> request.policy(String.valueOf(value));
                    default ->
                        throw new TaskFailure(connection + " has " + name + " in assume_role_kwargs, which takes only"
                                + " ExternalId, RoleSessionName, DurationSeconds and Policy");
                }
            });
        } else if (settings.extra("assume_role_kwargs").isPresent()) {
            throw new TaskFailure(
                    "assume_role_kwargs of " + connection + " must be a map; write the connection as JSON");
        }
        return StsAssumeRoleCredentialsProvider.builder()
                .stsClient(AwsClients.signedIn(StsClient.builder(), settings, false, base))
                .refreshRequest(request.build())
                .build();
    }
}
