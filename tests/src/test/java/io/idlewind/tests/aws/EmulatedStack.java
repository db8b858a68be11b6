package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.aws.Stack;
import io.idlewind.engine.Engine;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * The stack of {@code template.yaml} on the emulator, with the packaged handlers fed from its queues: a coordinator, and
 * two workers that share no files. It needs the package, so tests that use it are named {@code *IT}.
 */
public final class EmulatedStack implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private final Stack stack;
    private final JsonNode template = Emulator.template().json();
    private final Path folder;
    private final Engine engine;
    private final LambdaRuntime coordinator;
    private final List<LambdaRuntime> workers = new ArrayList<>();
    private final ExecutorService pollers = Executors.newCachedThreadPool();
    private final List<Future<?>> polling = new CopyOnWriteArrayList<>();
    private volatile Duration workerTimeout = timeoutOf("Worker");
    private volatile boolean workersHeld;

    /** With the template's defaults, a heartbeat of 2 seconds and a lease of 20. */
    public EmulatedStack() throws IOException {
        this(Map.of(), Map.of());
    }

    /**
     * With changes.
     *
     * @param parameters of the template
     * @param variables for the functions, over the template's own and this process's {@code PATH}
     */
    public EmulatedStack(Map<String, String> parameters, Map<String, String> variables) throws IOException {
        Emulator.require(System.getProperty("os.name").equals("Linux"), "Lambda's runtime client runs on Linux only");
        stack = WholeStack.canBeCreated() ? WholeStack.withNoPollers(parameters) : Emulator.newStack(parameters);
        folder = Files.createTempDirectory("emulated-stack");
        engine = new Engine(stack.ports(Emulator.host(folder.resolve("test"))));
        String classPath = FunctionPackage.unpack(folder.resolve("package"));
        Map<String, String> environment = new HashMap<>(Emulator.environment());
        environment.putAll(Emulator.template().environment(stack));
        environment.putAll(Map.of("IDLEWIND_HEARTBEAT_SECONDS", "2", "IDLEWIND_LEASE_SECONDS", "20"));
        environment.putAll(variables);
        coordinator = new LambdaRuntime("Coordinator", classPath, folder.resolve("coordinator"), environment);
        poll("Coordinator", coordinator, stack.resources().coordinatorQueue());
        for (String name : List.of("worker-1", "worker-2")) {
            LambdaRuntime worker = new LambdaRuntime("Worker", classPath, folder.resolve(name), environment);
            workers.add(worker);
            poll("Worker", worker, stack.resources().workerQueue());
        }
    }

    /** Its name, with {@link Emulator#environment}, is all that {@code --stack} needs. */
    public Stack stack() {
        return stack;
    }

    /** An engine in the test's process on the same table, as the command line has. It takes no messages. */
    public Engine engine() {
        return engine;
    }

    public LambdaRuntime coordinator() {
        return coordinator;
    }

    public List<LambdaRuntime> workers() {
        return workers;
    }

    /** Deploys a DAG file or folder, with its event rules. */
    public Deployment deploy(Path dags) {
        Loaded loaded = new DagLoader(Map.of(), Instant.now()).load(dags);
        assertThat(loaded.hasErrors()).as("%s", loaded.report()).isFalse();
        engine.deployer().deploy(loaded.deployment(), Deployer.Mode.WITH_PAST);
        stack.syncEventRules(loaded.deployment().dags());
        return loaded.deployment();
    }

    public LambdaRuntime.Reply invoke(String payload) throws IOException, InterruptedException {
        return coordinator.invoke(payload, timeoutOf("Coordinator"));
    }

    /** Sends a trigger payload, which must be accepted. */
    public RunKey trigger(String payload) throws IOException, InterruptedException {
        LambdaRuntime.Reply reply = invoke(payload);
        assertThat(reply.failed())
                .as("%s%n%s", reply.body(), coordinator.output())
                .isFalse();
        return engine.inspector()
                .run(
                        reply.body().path("dag_id").asText(),
                        reply.body().path("run_id").asText())
                .key();
    }

    public RunKey start(String dagId) throws IOException, InterruptedException {
        return trigger(Json.write(Map.of("dag_id", dagId)));
    }

    /** Sends one tick, since emulators' schedules never fire. */
    public void tick() throws IOException, InterruptedException {
        LambdaRuntime.Reply reply = invoke(Files.readString(Emulator.ROOT.resolve("events/tick.json")));
        assertThat(reply.failed()).as("%s", reply.body()).isFalse();
    }

    public Run await(RunKey key) throws Exception {
        until(
                "the end of " + key,
                () -> engine.inspector().isSettled(engine.inspector().run(key)));
        return engine.inspector().run(key);
    }

    /** Waits for a condition, and fails with the functions' output if it does not come. */
    public void until(String what, Callable<Boolean> condition) throws Exception {
        Instant limit = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            for (Future<?> poller : polling) {
                if (poller.isDone()) {
                    poller.get();
                }
            }
            if (Instant.now().isAfter(limit)) {
                throw new AssertionError("gave up waiting for " + what + "\n" + output());
            }
            Thread.sleep(300);
        }
    }

    /** All that the functions have printed. */
    public String output() throws IOException {
        StringBuilder all = new StringBuilder(coordinator.output());
        for (LambdaRuntime worker : workers) {
            all.append(worker.output());
        }
        return all.toString();
    }

    /** Runs the action while messages to the workers are thrown away, and purges both queues afterwards. */
    public <T> T losingMessages(Callable<T> action) throws Exception {
        workersHeld = true;
        try {
            T result = action.call();
            for (Envelope.Lane lane : Envelope.Lane.values()) {
                stack.clients()
                        .sqs()
                        .purgeQueue(
                                request -> request.queueUrl(stack.resources().queue(lane)));
            }
            return result;
        } finally {
            workersHeld = false;
        }
    }

    /** Runs the action with a shorter timeout on the workers. */
    public <T> T withWorkerTimeout(Duration timeout, Callable<T> action) throws Exception {
        workerTimeout = timeout;
        try {
            return action.call();
        } finally {
            workerTimeout = timeoutOf("Worker");
        }
    }

    /** The event that Lambda makes of messages, given by their ids. */
    public static String sqsEvent(Map<String, String> bodies) {
        return Json.write(Map.of(
                "Records",
                bodies.entrySet().stream()
                        .map(message -> Map.of(
                                "eventSource", "aws:sqs", "messageId", message.getKey(), "body", message.getValue()))
                        .toList()));
    }

    @Override
    public void close() throws IOException {
        pollers.shutdownNow();
        coordinator.close();
        workers.forEach(LambdaRuntime::close);
        Bundles.remove(folder);
    }

    private void poll(String function, LambdaRuntime runtime, String queue) {
        int size = template.at("/Resources/" + function + "/Properties/Events/Messages/Properties/BatchSize")
                .asInt();
        boolean worker = function.equals("Worker");
        polling.add(pollers.submit(() -> {
            while (!pollers.isShutdown()) {
                List<Message> batch = stack.clients()
                        .sqs()
                        .receiveMessage(request -> request.queueUrl(queue)
                                .maxNumberOfMessages(size)
                                .waitTimeSeconds(1))
                        .messages();
                if (!batch.isEmpty() && !(worker && workersHeld)) {
                    deliver(runtime, queue, batch, worker ? workerTimeout : timeoutOf(function));
                }
            }
            return null;
        }));
    }

    private void deliver(LambdaRuntime runtime, String queue, List<Message> batch, Duration timeout)
            throws IOException, InterruptedException {
        LambdaRuntime.Reply reply = runtime.invoke(
                sqsEvent(batch.stream().collect(Collectors.toMap(Message::messageId, Message::body))), timeout);
        if (reply.failed()) {
            // They stay invisible, as on AWS, so only the engine's own recovery can finish their work.
            return;
        }
        List<String> failed = reply.body().findValuesAsText("itemIdentifier");
        SqsClient sqs = stack.clients().sqs();
        for (Message message : batch) {
            if (failed.contains(message.messageId())) {
                sqs.changeMessageVisibility(request -> request.queueUrl(queue)
                        .receiptHandle(message.receiptHandle())
                        .visibilityTimeout(0));
            } else {
                sqs.deleteMessage(request -> request.queueUrl(queue).receiptHandle(message.receiptHandle()));
            }
        }
    }

    private Duration timeoutOf(String function) {
        return Duration.ofSeconds(
                template.at("/Resources/" + function + "/Properties/Timeout").asInt());
    }
}
