package io.idlewind.operators.aws;

import com.google.common.base.Strings;
import io.idlewind.api.Connection;
import io.idlewind.api.TaskContext;
import io.idlewind.operators.http.Trust;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who a client signs in as, and where. Equal settings share their clients.
 *
 * @param connection an empty one stands for the standard AWS settings
 */
record AwsSettings(Connection connection, @Nullable String regionName, Trust trust) {
    private static final String DEFAULT_ID = "aws_default";

    static final AwsSettings STANDARD = new AwsSettings(
            new Connection(DEFAULT_ID, "aws", null, null, null, null, null, Map.of()), null, Trust.STANDARD);

    static AwsSettings of(TaskContext task, AwsOperator operator) {
        String id = Strings.emptyToNull(operator.awsConnId());
        Connection connection = id == null
                ? STANDARD.connection
                : id.equals(DEFAULT_ID) ? task.findConnection(id).orElse(STANDARD.connection) : task.connection(id);
        if (connection.extra().containsKey("config_kwargs")) {
            task.log().info("The extra config_kwargs of " + connection + " tunes botocore, and has no effect here");
        }
        String verify = Optional.ofNullable(operator.verify())
                .or(() -> connection.extra("verify"))
                .orElse(null);
        return new AwsSettings(
                connection,
                Strings.emptyToNull(operator.regionName()),
                Trust.of(verify, () -> task.dag().folder()));
    }

    /** Empty to leave it to the SDK, which knows AWS_REGION and profiles but not Python's AWS_DEFAULT_REGION. */
    Optional<String> region() {
        return Optional.ofNullable(regionName)
                .or(() -> extra("region_name"))
                .or(() -> System.getenv("AWS_REGION") == null
                        ? Optional.ofNullable(System.getenv("AWS_DEFAULT_REGION"))
                        : Optional.empty());
    }

    /** The connection's endpoint for a service, such as {@code s3}. */
    Optional<String> endpoint(String service) {
        if (connection.extra().get("service_config") instanceof Map<?, ?> services
                && services.get(service) instanceof Map<?, ?> config
                && config.containsKey("endpoint_url")) {
            return Optional.ofNullable(config.get("endpoint_url")).map(String::valueOf);
        }
        return extra("endpoint_url");
    }

    Optional<String> extra(String key) {
        return connection.extra(key).filter(value -> !value.isBlank());
    }
}
