package io.idlewind.aws;

import io.idlewind.operators.aws.AwsClients;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.ssm.SsmClient;

/** The clients that the engine uses. Each is built, and its classes loaded, on first use. */
public final class Clients {
    /** For small calls. One that hangs must be given up and repeated well within a lease. */
    private static final Duration ATTEMPT_TIMEOUT = Duration.ofSeconds(15);

    private final Consumer<AwsClientBuilder<?, ?>> aim;
    private final List<ExecutionInterceptor> interceptors;
    private final Map<Class<?>, Object> built = new ConcurrentHashMap<>();
    private final List<Consumer<Clients>> recipes = new CopyOnWriteArrayList<>();

    private Clients(Consumer<AwsClientBuilder<?, ?>> aim, List<ExecutionInterceptor> interceptors) {
        this.aim = aim;
        this.interceptors = interceptors;
    }

    /** From the standard AWS settings, such as {@code AWS_PROFILE} and {@code AWS_ENDPOINT_URL}. */
    public static Clients standard() {
        return with(_ -> {});
    }

    /** With an endpoint, Region or credentials that the argument sets on each builder. */
    public static Clients with(Consumer<AwsClientBuilder<?, ?>> aim) {
        return new Clients(aim, List.of());
    }

    /** Separate clients, whose calls the interceptor sees. */
    public Clients observedBy(ExecutionInterceptor interceptor) {
        return new Clients(
                aim,
                Stream.concat(interceptors.stream(), Stream.of(interceptor)).toList());
    }

    /** The one client of any service: {@code get(SnsClient.class, SnsClient::builder)}. */
    public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C get(
            Class<C> type, Supplier<B> builders) {
        return type.cast(built.computeIfAbsent(type, _ -> {
            recipes.add(others -> others.get(type, builders));
            B builder = builders.get();
            aim.accept(builder);
            return AwsClients.<B, C>standard(() -> builder, config -> {
                interceptors.forEach(config::addExecutionInterceptor);
                if (!(builder instanceof S3ClientBuilder)) {
                    config.apiCallAttemptTimeout(ATTEMPT_TIMEOUT);
                }
            });
        }));
    }

    /** Builds now the clients of the services that the others have used. */
    public void buildThoseOf(Clients others) {
        others.recipes.forEach(recipe -> recipe.accept(this));
    }

    public DynamoDbClient dynamo() {
        return get(DynamoDbClient.class, DynamoDbClient::builder);
    }

    public SqsClient sqs() {
        return get(SqsClient.class, SqsClient::builder);
    }

    public S3Client s3() {
        return get(S3Client.class, S3Client::builder);
    }

    public EventBridgeClient eventBridge() {
        return get(EventBridgeClient.class, EventBridgeClient::builder);
    }

    public SsmClient ssm() {
        return get(SsmClient.class, SsmClient::builder);
    }

    public SecretsManagerClient secretsManager() {
        return get(SecretsManagerClient.class, SecretsManagerClient::builder);
    }

    public CloudFormationClient cloudFormation() {
        return get(CloudFormationClient.class, CloudFormationClient::builder);
    }
}
