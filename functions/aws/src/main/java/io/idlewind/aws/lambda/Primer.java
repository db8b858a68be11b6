package io.idlewind.aws.lambda;

import io.idlewind.aws.Clients;
import io.idlewind.aws.Resources;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.SystemTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** Loads and warms the usual code before SnapStart takes its snapshot. No request leaves the process. */
final class Primer {
    private static final String DAG = """
            primer:
              tasks:
                first: {operator: BashOperator, bash_command: "echo {{ ds }}"}
                second: {operator: EmptyOperator, dependencies: [first]}
            """;

    private Primer() {}

    static void prime(Resources resources, Host host) throws IOException {
        runOnMemory();
        Clients grounded = Clients.with(builder -> builder.credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create("primer", "primer"))))
                .observedBy(new Ground());
        Ports ports = resources.ports(grounded, new SystemTime(), host);
        Key key = new Key("primer", "primer");
        Envelope envelope =
                Envelope.parse(Envelope.of(new Message.Check(key, false)).body());
        List<Runnable> calls = List.of(
                () -> ports.store().get(key),
                () -> ports.store().put(new Item(key, 1, Json.FORMAT, "{}", null), Store.ABSENT),
                () -> ports.store().query(Store.Range.all("primer"), 1),
                () -> ports.queue().send(List.of(envelope)),
                () -> ports.blobs().exists("primer"));
        for (Runnable call : calls) {
            try {
                call.run();
            } catch (Grounded expected) {
                // The request was built and signed, which is the slow part.
            }
        }
    }

    private static void runOnMemory() throws IOException {
        Path folder = Files.createTempDirectory("primer");
        try (MemoryRuntime runtime = new MemoryRuntime(Instant.now(), Map.of())) {
            Path file = Files.writeString(folder.resolve("primer.yaml"), DAG);
            Deployment deployment =
                    new DagLoader(Map.of(), runtime.now()).load(file).deployment();
            runtime.engine().deployer().deploy(deployment, Deployer.Mode.RUN_ONLY);
            runtime.run(new Trigger("primer", null, null, Map.of()));
        } finally {
            Bundles.remove(folder);
        }
    }

    private static final class Ground implements ExecutionInterceptor {
        @Override
        public void beforeTransmission(Context.BeforeTransmission request, ExecutionAttributes attributes) {
            throw new Grounded();
        }
    }

    private static final class Grounded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
