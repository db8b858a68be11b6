package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.aws.Stack;
import io.idlewind.aws.doctor.Doctor;
import io.idlewind.aws.doctor.Finding;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.lambda.model.GetAccountSettingsRequest;

class DoctorTest {
    @Test
    void findsEachThingThatWasBroken(@TempDir Path folder) throws IOException {
        Quota quota = new Quota();
        Stack stack = Stack.named(
                WholeStack.create(Map.of()).name(), Emulator.clients().observedBy(quota));
        Engine engine = new Engine(stack.ports(Emulator.host(folder)));
        Doctor doctor = new Doctor(stack, engine);
        assertThat(wrong(doctor.examine(stack.output("Version")))).isEmpty();

        quota.unreserved = 10;

        WholeStack.unplug(stack);
        stack.clients().eventBridge().disableRule(request -> request.name(stack.output("TickRule")));
        stack.clients()
                .sqs()
                .sendMessage(request ->
                        request.queueUrl(stack.output("DeadLetterQueue")).messageBody("lost"));
        engine.ports()
                .store()
                .put(
                        new Item(new Key("dag", "etl"), 1, Json.FORMAT, "{}", Instant.parse("2020-01-01T00:00:00Z")),
                        Store.ABSENT);

        assertThat(wrong(doctor.examine("99.0.0")))
                .containsExactly(
                        "version",
                        "tick",
                        "overdue work",
                        "coordinator queue",
                        "worker queue",
                        "dead letters",
                        "concurrency");
        assertThat(doctor.examine(null))
                .extracting(Finding::detail)
                .contains("the account allows 10 invocations at once, and the workers may take 50");
    }

    private static List<String> wrong(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> !finding.isHealthy())
                .map(Finding::check)
                .toList();
    }

    /** Answers GetAccountSettings, which the emulator lacks, in the form of Lambda's API reference. */
    private static final class Quota implements ExecutionInterceptor {
        private volatile int unreserved = 1000;

        @Override
        public SdkHttpResponse modifyHttpResponse(Context.ModifyHttpResponse call, ExecutionAttributes attributes) {
            return call.request() instanceof GetAccountSettingsRequest
                    ? SdkHttpResponse.builder().statusCode(200).build()
                    : call.httpResponse();
        }

        @Override
        public Optional<InputStream> modifyHttpResponseContent(
                Context.ModifyHttpResponse call, ExecutionAttributes attributes) {
            String reply =
                    "{\"AccountLimit\": {\"ConcurrentExecutions\": 1000, \"UnreservedConcurrentExecutions\": %d}}"
                            .formatted(unreserved);
            return call.request() instanceof GetAccountSettingsRequest
                    ? Optional.of(new ByteArrayInputStream(reply.getBytes(UTF_8)))
                    : call.responseBody();
        }
    }
}
