package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import io.idlewind.aws.Clients;
import io.idlewind.aws.Stack;
import io.idlewind.aws.emulator.EmulatorTemplate;
import io.idlewind.engine.port.Host;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** The AWS emulator: the one that the environment names, or else LocalStack in Docker. Without either, tests skip. */
public final class Emulator {
    public static final Path ROOT = Path.of(System.getProperty("idlewind.root"));

    private static final Supplier<Optional<String>> ENDPOINT = Suppliers.memoize(() ->
            Optional.ofNullable(System.getenv("IDLEWIND_TEST_AWS_ENDPOINT")).or(Emulator::startLocalStack));

    private static final Clients CLIENTS = Clients.with(builder -> {
        builder.endpointOverride(URI.create(endpoint()));
        builder.region(Region.US_EAST_1);
        builder.credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("testing", "testing")));
    });

    private Emulator() {}

    public static String endpoint() {
        require(
                ENDPOINT.get().isPresent(),
                "there is no AWS emulator; start Docker, or run eval \"$(infra/test-aws start)\"");
        return ENDPOINT.get().orElseThrow();
    }

    public static Clients clients() {
        endpoint();
        return CLIENTS;
    }

    /** The standard AWS settings that point another process at the emulator. */
    public static Map<String, String> environment() {
        return Map.of(
                "AWS_ENDPOINT_URL", endpoint(),
                "AWS_REGION", "us-east-1",
                "AWS_ACCESS_KEY_ID", "testing",
                "AWS_SECRET_ACCESS_KEY", "testing",
                "AWS_EC2_METADATA_DISABLED", "true");
    }

    public static EmulatorTemplate template() throws IOException {
        return new EmulatorTemplate(ROOT.resolve("template.yaml"));
    }

    /** A new stack with no functions running, and with secrets of its own. */
    public static Stack newStack(Map<String, String> parameters) throws IOException {
        String name = "test-" + UUID.randomUUID().toString().substring(0, 8);
        Map<String, String> all = new HashMap<>(Map.of("SecretsPrefix", name));
        all.putAll(parameters);
        return template().create(clients(), name, all);
    }

    /** A host for an engine in the test's own process. */
    public static Host host(Path workFolder) {
        return new TestHost(workFolder, Duration.ofSeconds(30), Duration.ofSeconds(90), "test", Map.of());
    }

    /** Skips the test if something is missing, or fails it where all services are required. */
    public static void require(boolean present, String otherwise) {
        if (Boolean.parseBoolean(System.getenv("IDLEWIND_TEST_REQUIRE_SERVICES"))) {
            assertThat(present).as(otherwise).isTrue();
        }
        Assumptions.assumeTrue(present, otherwise);
    }

    private static Optional<String> startLocalStack() {
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            return Optional.empty();
        }
        Map<String, String> settings = System.getenv();
        // Testcontainers removes it when this process ends.
        GenericContainer<?> container = new GenericContainer<>(
                settings.getOrDefault("IDLEWIND_LOCALSTACK_IMAGE", "localstack/localstack:4.14.0"));
        container
                .withExposedPorts(4566)
                .withEnv("LOCALSTACK_AUTH_TOKEN", settings.getOrDefault("LOCALSTACK_AUTH_TOKEN", ""))
                .waitingFor(Wait.forLogMessage(".*Ready\\.\n", 1))
                .start();
        return Optional.of("http://" + container.getHost() + ":" + container.getMappedPort(4566));
    }

    private record TestHost(
            Path workFolder, Duration heartbeat, Duration lease, String workerId, Map<String, String> environment)
            implements Host {
        @Override
        public long random() {
            return ThreadLocalRandom.current().nextLong();
        }

        @Override
        public void warn(String message, @Nullable Throwable cause) {
            System.err.println(message + (cause == null ? "" : ": " + Throwables.getStackTraceAsString(cause)));
        }
    }
}
