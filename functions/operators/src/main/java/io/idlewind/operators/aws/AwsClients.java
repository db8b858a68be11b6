package io.idlewind.operators.aws;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.idlewind.operators.http.Trust;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.AwsClient;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Builds clients of any AWS service on one HTTP client. Operators get theirs through {@link AwsOperator}. */
public final class AwsClients {
    private static final int ATTEMPTS = 6;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration PATIENT_READ_TIMEOUT = Duration.ofMinutes(15);

    private record Transport(Trust trust, boolean patient) {}

    private record Identity(Class<?> builder, AwsSettings settings, boolean patient) {}

    private static final Map<Transport, SdkHttpClient> TRANSPORTS = new ConcurrentHashMap<>();

    // Bounded, since each rotation of a key makes new settings. A dropped client holds nothing that needs closing.
    private static final Cache<Identity, Object> CLIENTS =
            CacheBuilder.newBuilder().maximumSize(100).build();

    private AwsClients() {}

    /** A new client from the standard AWS settings alone: {@code standard(SqsClient::builder)}. */
    public static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C standard(Supplier<B> builder) {
        return standard(builder, _ -> {});
    }

    /**
     * The same, with changes. An endpoint, Region or credentials set on the builder are kept.
     *
     * @param tuning may add an {@code ExecutionInterceptor}, or change the retries and timeouts
     */
    public static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C standard(
            Supplier<B> builder, Consumer<ClientOverrideConfiguration.Builder> tuning) {
        return build(configure(builder.get(), AwsSettings.STANDARD, false, tuning));
    }

    @SuppressWarnings("unchecked") // The key holds the builder's class, which decides the client's.
    static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C shared(
            Supplier<B> builders, AwsSettings settings, boolean patient) {
        B builder = builders.get();
        return (C) CLIENTS.asMap().computeIfAbsent(new Identity(builder.getClass(), settings, patient), _ -> {
            if (builder instanceof S3ClientBuilder s3) {
                // As boto does, follow a bucket to its own Region.
                s3.crossRegionAccessEnabled(true);
            }
            return signedIn(builder, settings, patient, Credentials.of(settings));
        });
    }

    static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C signedIn(
            B builder, AwsSettings settings, boolean patient, AwsCredentialsProvider credentials) {
        return build(configure(builder, settings, patient, _ -> {}).credentialsProvider(credentials));
    }

    private static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> B configure(
            B builder, AwsSettings settings, boolean patient, Consumer<ClientOverrideConfiguration.Builder> tuning) {
        int attempts = patient
                ? 1
                : SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS);
        ClientOverrideConfiguration.Builder config = ClientOverrideConfiguration.builder()
                .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(attempts)
                        .build());
        settings.extra("profile_name").ifPresent(config::defaultProfileName);
        tuning.accept(config);
        settings.region().map(Region::of).ifPresent(builder::region);
        settings.endpoint(serviceOf(builder)).map(URI::create).ifPresent(builder::endpointOverride);
        return builder.overrideConfiguration(config.build())
                .httpClient(TRANSPORTS.computeIfAbsent(new Transport(settings.trust(), patient), AwsClients::open));
    }

    /** The SDK finds its interceptors through the context class loader, where a bundle may have another version. */
    private static <B extends AwsClientBuilder<B, C>, C> C build(B builder) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(AwsClients.class.getClassLoader());
        try {
            return buildForEndpoint(builder);
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    private static <B extends AwsClientBuilder<B, C>, C> C buildForEndpoint(B builder) {
        C client = builder.build();
        // Only a built client knows of an endpoint that came from the environment or a profile.
        if (builder instanceof S3ClientBuilder s3
                && ((AwsClient) client)
                        .serviceClientConfiguration()
                        .endpointOverride()
                        .isPresent()) {
            // Look-alikes of S3 have no DNS name for each bucket, and some refuse the optional checksums.
            s3.forcePathStyle(true)
                    .crossRegionAccessEnabled(false)
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
            return builder.build();
        }
        return client;
    }

    /** Boto's name for the service, which is mostly the last part of the SDK's package. */
    private static String serviceOf(Object builder) {
        String name = builder.getClass().getPackageName();
        String last = name.substring(name.lastIndexOf('.') + 1);
        return switch (last) {
            case "bedrockagentruntime" -> "bedrock-agent-runtime";
            case "bedrockruntime" -> "bedrock-runtime";
            case "cloudwatchlogs" -> "logs";
            case "emrserverless" -> "emr-serverless";
            case "eventbridge" -> "events";
            case "redshiftdata" -> "redshift-data";
            case "sfn" -> "stepfunctions";
            default -> last;
        };
    }

    private static SdkHttpClient open(Transport transport) {
        UrlConnectionHttpClient.Builder http = UrlConnectionHttpClient.builder()
                .connectionTimeout(CONNECT_TIMEOUT)
                .socketTimeout(transport.patient() ? PATIENT_READ_TIMEOUT : READ_TIMEOUT);
        if (!transport.trust().equals(Trust.STANDARD)) {
            http.tlsTrustManagersProvider(transport.trust()::managers);
        }
        return http.build();
    }
}
