package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.aws.Resources;
import io.idlewind.aws.Stack;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Queue;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.SystemTime;
import io.idlewind.tests.contract.BlobsContract;
import io.idlewind.tests.contract.QueueContract;
import io.idlewind.tests.contract.SecretsContract;
import io.idlewind.tests.contract.StoreContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AwsAdaptersTest {
    @TempDir
    static Path folder;

    private static Ports shared;

    @BeforeAll
    static void createStack() throws IOException {
        shared = Emulator.newStack(Map.of()).ports(Emulator.host(folder));
    }

    private static Secrets secretsIn(String backend) {
        return secretsIn(backend, "production", "test-" + UUID.randomUUID());
    }

    private static Secrets secretsIn(String backend, String stack, String prefix) {
        return new Resources("arn:stack/" + stack + "/id", "", "", "", "", null, backend, prefix)
                .ports(Emulator.clients(), new SystemTime(), Emulator.host(folder))
                .secrets();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parameter-store", "secrets-manager"})
    void aStackDoesNotChangeTheSecretsOfAnotherWithTheSamePrefix(String backend) {
        String prefix = "test-" + UUID.randomUUID();
        Secrets staging = secretsIn(backend, "staging", prefix);
        secretsIn(backend, "production", prefix).put(Secrets.Kind.CONNECTION, "db", "postgres://real");

        assertThatThrownBy(() -> staging.put(Secrets.Kind.CONNECTION, "db", "postgres://toy"))
                .hasMessageContaining("belongs to the stack 'production'");
        assertThatThrownBy(() -> staging.delete(Secrets.Kind.CONNECTION, "db"))
                .hasMessageContaining("belongs to the stack 'production'");
        assertThat(staging.get(Secrets.Kind.CONNECTION, "db")).contains("postgres://real");
    }

    @Nested
    class DynamoDb extends StoreContract {
        @Override
        protected Store store() {
            return shared.store();
        }
    }

    @Nested
    class S3 extends BlobsContract {
        @Override
        protected Blobs blobs() {
            return shared.blobs();
        }
    }

    @Nested
    class ParameterStore extends SecretsContract {
        @Override
        protected Secrets secrets() {
            return secretsIn("parameter-store");
        }

        @Test
        void refusesWhatItCannotHold() {
            assertThatThrownBy(() -> secrets().put(Secrets.Kind.VARIABLE, "a b", "x"))
                    .hasMessageContaining("the name 'a b'");
            assertThatThrownBy(() -> secrets().put(Secrets.Kind.VARIABLE, "a", ""))
                    .hasMessageContaining("empty value");
        }
    }

    @Nested
    class SecretsManager extends SecretsContract {
        @Override
        protected Secrets secrets() {
            return secretsIn("secrets-manager");
        }

        @Test
        void readsAirflowsOtherWordsForAConnectionsFields() {
            Secrets secrets = secrets();
            secrets.put(
                    Secrets.Kind.CONNECTION, "db", "{\"engine\": \"postgres\", \"username\": \"me\", \"port\": 5432}");

            assertThat(Json.read(secrets.get(Secrets.Kind.CONNECTION, "db").orElseThrow(), Object.class))
                    .isEqualTo(Map.of("conn_type", "postgres", "login", "me", "port", 5432));
        }
    }

    @Nested
    class Sqs extends QueueContract {
        private final Stack stack = Emulator.newStack(Map.of());

        Sqs() throws IOException {}

        @Override
        protected Queue queue() {
            return stack.ports(Emulator.host(folder)).queue();
        }

        @Override
        protected List<Envelope> receive(Envelope.Lane lane) {
            String url = stack.resources().queue(lane);
            return stack
                    .clients()
                    .sqs()
                    .receiveMessage(request ->
                            request.queueUrl(url).maxNumberOfMessages(10).waitTimeSeconds(1))
                    .messages()
                    .stream()
                    .map(message -> Envelope.parse(message.body()))
                    .toList();
        }
    }
}
