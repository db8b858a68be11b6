package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import io.idlewind.api.RunState;
import io.idlewind.aws.Stack;
import io.idlewind.engine.Engine;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message.Execute;
import io.idlewind.engine.port.Secrets;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * Prints what the packaged handlers' init and first invocations take under Lambda's runtime client, and how many classes
 * each loads. The coordinator starts a run, and the worker runs its Bash task, which reads a variable. Under SnapStart
 * init is paid once, at deployment. It is no test, and runs only when it is named. The lists of classes are kept in
 * {@code target}, for finding what is left unprimed.
 */
class ColdStartTimings {
    private static final int ROUNDS = Integer.getInteger("idlewind.rounds", 5);
    private static final Duration TIMEOUT = Duration.ofMinutes(15);
    private static final String DAG = """
            etl:
              schedule: "0 6 * * *"
              start_date: 2100-01-01
              tasks:
                load:
                  operator: BashOperator
                  bash_command: echo {{ var.value.greeting }} {{ dag_run.conf.region }} {{ ds }}
                  retries: 2
            """;

    private record Cost(long millis, long classes) {}

    private final ListMultimap<String, Cost> costs = LinkedListMultimap.create();
    private final Map<String, String> environment = new HashMap<>(Emulator.environment());
    private Path folder;
    private String classPath;

    @ParameterizedTest
    @ValueSource(strings = {"on-demand", "snap-start"})
    void coldStart(String initialization) throws Exception {
        folder = Path.of("target", "cold-start", initialization).toAbsolutePath();
        Bundles.remove(folder);
        classPath = FunctionPackage.unpack(folder.resolve("package"));
        Stack stack = Emulator.newStack(Map.of());
        Engine engine = new Engine(stack.ports(Emulator.host(folder.resolve("test"))));
        engine.ports().secrets().put(Secrets.Kind.VARIABLE, "greeting", "hello");
        Path dags = Files.createDirectory(folder.resolve("dags"));
        Files.writeString(dags.resolve("etl.yaml"), DAG);
        engine.deployer()
                .deploy(new DagLoader(Map.of(), Instant.now()).load(dags).deployment(), Deployer.Mode.RUN_ONLY);

        try (TlsFront front = new TlsFront(URI.create(Emulator.endpoint()), folder)) {
            environment.putAll(Emulator.template().environment(stack));
            environment.put("AWS_ENDPOINT_URL", front.endpoint());
            environment.put("AWS_LAMBDA_INITIALIZATION_TYPE", initialization);
            for (int round = 0; round < ROUNDS; round++) {
                List<String> runs = List.of("first-" + round, "second-" + round);
                String trigger = "{\"dag_id\": \"etl\", \"run_id\": \"%s\", \"conf\": {\"region\": \"eu\"}}";
                measure(
                        "Coordinator",
                        front,
                        runs.stream().map(trigger::formatted).toList());
                measure("Worker", front, tasksIn(stack, runs.size()));
                runs.forEach(run ->
                        assertThat(engine.inspector().run("etl", run).state()).isEqualTo(RunState.SUCCESS));
            }
        }
        for (String phase : costs.keySet()) {
            System.out.printf(
                    "%-10s %-26s median %5d ms, %5d classes%n",
                    initialization, phase, median(phase, Cost::millis), median(phase, Cost::classes));
        }
    }

    private void measure(String function, TlsFront front, List<String> payloads) throws Exception {
        Path classes = folder.resolve(function + "-classes");
        Files.deleteIfExists(classes);
        environment.put("JAVA_TOOL_OPTIONS", front.trustOption() + " -Xlog:class+load:file=" + classes);
        try (LambdaRuntime runtime = new LambdaRuntime(function, classPath, folder.resolve(function), environment)) {
            record(function + " init", classes, runtime::awaitInit);
            for (int i = 0; i < payloads.size(); i++) {
                String payload = payloads.get(i);
                record(function + " invocation " + (i + 1), classes, () -> runtime.invoke(payload, TIMEOUT));
            }
        }
    }

    private void record(String phase, Path classes, Callable<?> action) throws Exception {
        int before = phase.endsWith("init") ? 0 : Files.readAllLines(classes).size();
        Stopwatch watch = Stopwatch.createStarted();
        action.call();
        long millis = watch.elapsed().toMillis();
        List<String> loaded = Files.readAllLines(classes);
        Files.write(folder.resolve(phase.replace(' ', '-') + ".txt"), loaded.subList(before, loaded.size()));
        costs.put(phase, new Cost(millis, (long) loaded.size() - before));
    }

    private static List<String> tasksIn(Stack stack, int count) {
        List<String> events = new ArrayList<>();
        for (Message message : stack.clients()
                .sqs()
                .receiveMessage(request ->
                        request.queueUrl(stack.resources().workerQueue()).maxNumberOfMessages(10))
                .messages()) {
            if (Envelope.parse(message.body()).message() instanceof Execute) {
                events.add(EmulatedStack.sqsEvent(Map.of(message.messageId(), message.body())));
            }
        }
        assertThat(events).hasSize(count);
        return events;
    }

    private long median(String phase, ToLongFunction<Cost> measure) {
        return costs.get(phase).stream().mapToLong(measure).sorted().toArray()[ROUNDS / 2];
    }
}
