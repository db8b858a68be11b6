package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.aws.Stack;
import io.idlewind.aws.doctor.Doctor;
import io.idlewind.aws.doctor.Finding;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
    @Test
    void findsEachThingThatWasBroken(@TempDir Path folder) throws IOException {
        Stack stack = WholeStack.create(Map.of());
        Engine engine = new Engine(stack.ports(Emulator.host(folder)));
        Doctor doctor = new Doctor(stack, engine);
        // The emulator knows no account quota.
        assertThat(wrong(doctor.examine(stack.output("Version")))).containsExactly("concurrency");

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
    }

    private static List<String> wrong(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> !finding.isHealthy())
                .map(Finding::check)
                .toList();
    }
}
