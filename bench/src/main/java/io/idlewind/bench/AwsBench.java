package io.idlewind.bench;

import io.idlewind.aws.Clients;
import io.idlewind.aws.Stack;
import io.idlewind.aws.emulator.EmulatorTemplate;
import io.idlewind.aws.emulator.Pump;
import io.idlewind.aws.emulator.RequestCounter;
import io.idlewind.cli.control.StackInstallation;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** Counts what a workload asks of AWS, through the real adapters on the emulator that {@code infra/test-aws} starts. */
record AwsBench(Path root, Path folder) {
    void count(Workload workload) throws IOException {
        String endpoint = System.getenv("IDLEWIND_TEST_AWS_ENDPOINT");
        if (endpoint == null) {
            throw new BadInput("counting requests needs the emulator; run eval \"$(infra/test-aws start)\"");
        }
        RequestCounter counter = new RequestCounter();
        Clients clients = Clients.with(builder -> {
                    builder.endpointOverride(URI.create(endpoint));
                    builder.region(Region.US_EAST_1);
                    builder.credentialsProvider(
                            StaticCredentialsProvider.create(AwsBasicCredentials.create("bench", "bench")));
                })
                .observedBy(counter);
        Stack stack = new EmulatorTemplate(root.resolve("template.yaml"))
                .create(clients, "bench-" + System.nanoTime(), Map.of());
        Engine engine = new Engine(stack.ports(new StackInstallation.Visitor(stack.name(), System.err::println)));
        engine.deployer().deploy(workload.load(folder, Body.JAVA), Deployer.Mode.FROM_NOW);
        counter.take();
        Noop.CALLS.set(0);

        for (int run = 0; run < workload.runs(); run++) {
            engine.triggers().fire(new Trigger(workload.dagId(), null, null, Map.of()), "request" + run);
        }
        new Pump(stack, engine).drain();

        if (Noop.CALLS.get() != workload.tasks()) {
            throw new IllegalStateException(
                    workload.name() + ": " + Noop.CALLS + " bodies ran, not " + workload.tasks());
        }
        RequestCounter.Counts counts = counter.take();
        Map<String, Long> totals = new TreeMap<>(counts.requests());
        totals.putAll(
                Map.of("write_units", counts.writeUnits(), "request_bytes", counts.bytes(), "sqs", counts.of("sqs:")));
        totals.forEach((name, total) -> new Figure(
                        "aws-" + workload.name(),
                        name,
                        "per task",
                        List.of((double) total / workload.tasks()),
                        Figure.load(),
                        "emulator")
                .print());
    }
}
