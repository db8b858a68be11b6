package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import io.idlewind.api.RunState;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.Try;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;

/** The packaged handlers on one emulated stack. The checks of the roles come last, and judge all that went before. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PackagedStackIT {
    private static final int LAST = Integer.MAX_VALUE;

    private static EmulatedStack aws;
    private static Inspector inspector;
    private static Deployment deployment;

    @BeforeAll
    static void deploy() throws IOException {
        aws = new EmulatedStack(Map.of(), Map.of("AWS_LAMBDA_INITIALIZATION_TYPE", "snap-start"));
        inspector = aws.engine().inspector();
        aws.engine().ports().secrets().put(Secrets.Kind.VARIABLE, "greeting", "hello");
        aws.engine().limiter().resize(Claim.POOLS + "one", 1, null);
        deployment = aws.deploy(Emulator.ROOT.resolve("tests/src/test/resources/aws"));
    }

    @AfterAll
    static void stop() throws IOException {
        if (aws != null) {
            aws.close();
        }
    }

    @Test
    @Order(1)
    void primingWorksAndCallsNothing() throws Exception {
        assertThat(aws.invoke("{}").body().toString()).contains("names no DAG");
        assertThat(aws.coordinator().calls()).isEmpty();
        for (LambdaRuntime worker : aws.workers()) {
            worker.awaitInit();
            assertThat(worker.calls()).isEmpty();
        }
        assertThat(aws.output()).doesNotContain("priming failed");
        assertThat(Files.size(FunctionPackage.zip())).isLessThan(100_000_000);
    }

    @Test
    void eachSamplePayloadStartsItsRun() throws Exception {
        Map<String, String> regions = Map.of(
                "trigger.json", "everywhere", "trigger-with-conf.json", "eu", "trigger-from-eventbridge.json", "us");
        assertThat(Emulator.ROOT.resolve("events").toFile().list())
                .containsExactlyInAnyOrderElementsOf(Iterables.concat(regions.keySet(), List.of("tick.json")));
        for (Map.Entry<String, String> sample : regions.entrySet()) {
            String payload = Files.readString(Emulator.ROOT.resolve("events").resolve(sample.getKey()));
            RunKey key = aws.trigger(payload);

            assertThat(result(aws.await(key), "greet")).isEqualTo("hello " + sample.getValue());
            boolean hasAnId = payload.contains("\"run_id\"") || payload.contains("\"id\"");
            assertThat(aws.trigger(payload).equals(key)).isEqualTo(hasAnId);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            []                                                        | must be a JSON object
            {"dag_id": "nope", "run_id": "bad"}                       | there is no DAG 'nope'
            {"dag_id": 3, "run_id": "bad"}                            | dag_id must be text
            {"dag_id": "etl", "run_id": "bad", "config": {}}          | no key 'config'
            {"dag_id": "etl", "run_id": "bad", "conf": "x"}           | conf must be a JSON object
            {"dag_id": "etl", "run_id": "bad", "logical_date": "May"} | logical_date is not a time
            {"detail-type": "Ready", "id": "1", "detail": {}}         | names no DAG
            """)
    void aBadPayloadStartsNothing(String payload, String error) throws Exception {
        LambdaRuntime.Reply reply = aws.invoke(payload);

        assertThat(reply.failed()).isTrue();
        assertThat(reply.body().path("errorMessage").asText()).contains(error);
        assertThatThrownBy(() -> inspector.run("etl", "bad")).isInstanceOf(BadInput.class);
    }

    @Test
    void theTickStartsAScheduledRun() throws Exception {
        aws.losingMessages(() -> {
            // From a process whose messages go nowhere, so that only the tick can find the DAG due.
            Ports real = aws.engine().ports();
            new Engine(new Ports(real.store(), _ -> {}, real.blobs(), real.secrets(), null, real.time(), real.host()))
                    .catalog()
                    .setPaused("yearly", false);
            return null;
        });
        assertThat(runsOf("yearly")).isEmpty();

        aws.tick();
        aws.tick();

        aws.until("a scheduled run", () -> !runsOf("yearly").isEmpty());
        assertThat(aws.await(runsOf("yearly").getFirst()).state()).isEqualTo(RunState.SUCCESS);
        assertThat(runsOf("yearly")).hasSize(1);
        assertThat(aws.coordinator().output()).contains("\"Ticks\":1");
    }

    @Test
    void aDagEndsAsItDoesOnMemory() throws Exception {
        Run run = aws.await(aws.start("medley"));

        assertThat(run.state()).as(aws.output()).isEqualTo(RunState.SUCCESS);
        assertThat(result(run, "measure")).isEqualTo(5_000_000);
        assertThat(Json.write(attempt(run, "large"))).hasSizeLessThan(4096);
        assertThat(attempt(run, "wait").step()).isPositive();
        try (MemoryRuntime memory = new MemoryRuntime(Instant.now(), Map.of())) {
            memory.engine().limiter().resize(Claim.POOLS + "one", 1, null);
            memory.engine().deployer().deploy(deployment, Deployer.Mode.RUN_ONLY);
            Run expected = memory.run(new Trigger("medley", null, null, Map.of()));

            assertThat(ending(inspector, run))
                    .isEqualTo(ending(memory.engine().inspector(), expected))
                    .contains("unchosen skipped 0", "flaky success 2", "each[2] success 1");
        }
    }

    @Test
    void aWaitPastFifteenMinutesGoesInHops() throws Exception {
        RunKey key = aws.start("patient");
        aws.until("the first check", () -> is(TryStatus.WAITING, key, "wait") && longestDelays() == 1);
        Try waiting = attempt(inspector.run(key), "wait");
        TryKey tryKey = new TryKey(key, new TaskRef("wait", -1), 1);
        Envelope early =
                Envelope.at(waiting.wakeAt(), new io.idlewind.engine.message.Message.Execute(tryKey, waiting.step()));

        // As SQS would after 900 seconds.
        aws.workers().getFirst().invoke(EmulatedStack.sqsEvent(Map.of("1", early.body())), Duration.ofMinutes(15));

        assertThat(longestDelays()).isEqualTo(2);
        assertThat(attempt(inspector.run(key), "wait")).isEqualTo(waiting);
    }

    @Test
    void anEventStartsOneRunUnlessItsDagIsPausedOrRetired() throws Exception {
        for (String source : List.of("elsewhere", "shop")) {
            aws.stack()
                    .clients()
                    .eventBridge()
                    .putEvents(request -> request.entries(
                            entry -> entry.source(source).detailType("Order").detail("{\"order\": 7}")));
        }
        aws.until("the event's run", () -> !runsOf("on_order").isEmpty());
        Run run = aws.await(runsOf("on_order").getFirst());
        assertThat(result(run, "show")).isEqualTo("7");

        deliverEvent(inspector.conf(run));
        aws.engine().catalog().setPaused("on_order", true);
        deliverEvent(Map.of("id", "while-paused"));
        aws.engine().deployer().retire("on_order");
        deliverEvent(Map.of("id", "after-retiring"));

        assertThat(runsOf("on_order")).containsExactly(run.key());
    }

    @Test
    void aPoisonMessageIsDeadLetteredAlone() throws Exception {
        String sound = Envelope.of(new io.idlewind.engine.message.Message.Check(DagRecord.address("etl"), false))
                .body();
        JsonNode reply = aws.invoke(EmulatedStack.sqsEvent(Map.of(
                        "sound", sound, "text", "hello", "newer", sound.replace("\"format\":1", "\"format\":99"))))
                .body();
        assertThat(reply.findValuesAsText("itemIdentifier")).containsExactlyInAnyOrder("text", "newer");

        SqsClient sqs = aws.stack().clients().sqs();
        sqs.sendMessage(request ->
                request.queueUrl(aws.stack().resources().workerQueue()).messageBody("{}"));
        List<Message> dead = new ArrayList<>();
        aws.until(
                "a dead letter",
                () -> dead.addAll(sqs.receiveMessage(
                                request -> request.queueUrl(aws.stack().output("DeadLetterQueue")))
                        .messages()));
        assertThat(dead).extracting(Message::body).containsExactly("{}");
    }

    @Test
    void aTaskThatRunsIntoTheDeadlineFailsInTime() throws Exception {
        Run run = aws.withWorkerTimeout(Duration.ofSeconds(34), () -> aws.await(aws.start("endless")));

        assertThat(run.state()).isEqualTo(RunState.FAILED);
        assertThat(attempt(run, "sleep").reason()).contains("reached the limit");
    }

    @Test
    void aTaskThatMisbehavesHarmsOnlyItself() throws Exception {
        Run run = aws.await(aws.start("unruly"));

        assertThat(attempt(run, "hog").reason()).containsIgnoringCase("memory");
        assertThat(attempt(run, "flood").status()).isEqualTo(TryStatus.SUCCESS);
        assertThat(aws.output()).doesNotContain("xxxxxxxx");
        long stray = Long.parseLong((String) result(run, "stray"));
        assertThat(ProcessHandle.of(stray).flatMap(process -> process.info().command()))
                .isEmpty();
        aws.until(
                "a wiped disk",
                () -> aws.workers().stream()
                        .noneMatch(worker -> Files.exists(worker.disk().resolve("litter"))));
    }

    /** Both in one test, since each waits a minute for the sweep. */
    @Test
    void theSweepFinishesRunsAfterAKillAndAPurge() throws Exception {
        RunKey killed = aws.start("doomed");
        aws.until("the task's start", () -> is(TryStatus.RUNNING, killed, "work"));
        RunKey purged = aws.losingMessages(() -> {
            aws.workers().forEach(LambdaRuntime::kill);
            return aws.start("etl");
        });

        aws.tick();

        assertThat(aws.await(purged).state()).isEqualTo(RunState.SUCCESS);
        assertThat(ending(inspector, aws.await(purged))).containsExactly("greet success 1");
        aws.tick();
        assertThat(ending(inspector, aws.await(killed))).containsExactly("work success 2");
        assertThat(inspector
                        .attempt(new TryKey(killed, new TaskRef("work", -1), 1))
                        .orElseThrow()
                        .reason())
                .contains("lost");
    }

    @Test
    @Order(LAST)
    void theRolesAllowWhatWasCalledAndLittleElse() throws IOException {
        Role coordinator = new Role(aws.stack(), "CoordinatorRole", List.of(aws.coordinator()));
        Role worker = new Role(aws.stack(), "WorkerRole", aws.workers());
        // Lambda makes these calls itself. Listing is what lets S3 say that a key is missing.
        String forLambda = "logs:.*|sqs:(ReceiveMessage|DeleteMessage|GetQueueAttributes)|s3:ListBucket";

        assertThat(coordinator.denied()).isEmpty();
        assertThat(worker.denied()).isEmpty();
        // Whether a coordinator or a worker takes a waiter off a pool's queue is a race.
        // No run here is large or old enough to be sure that the coordinator writes to the bucket.
        assertThat(coordinator.unused())
                .allMatch(action -> action.matches(forLambda + "|dynamodb:DeleteItem|s3:(Put|Delete)Object"));
        assertThat(worker.unused())
                .allMatch(action ->
                        action.matches(forLambda + "|dynamodb:DeleteItem|ec2:.*|secretsmanager:GetSecretValue"));
    }

    private static void deliverEvent(Map<String, Object> event) throws Exception {
        String body = Json.write(Map.of("matched_dag", "on_order", "event", event));
        assertThat(aws.invoke(EmulatedStack.sqsEvent(Map.of("1", body))).body())
                .hasToString("{\"batchItemFailures\":[]}");
    }

    private static long longestDelays() throws IOException {
        List<String> calls = new ArrayList<>(aws.coordinator().calls());
        for (LambdaRuntime worker : aws.workers()) {
            calls.addAll(worker.calls());
        }
        return calls.stream()
                .filter(call -> call.contains(aws.stack().resources().workerQueue() + " 900"))
                .count();
    }

    private static List<RunKey> runsOf(String dagId) {
        return aws.engine().ports().store().query(Store.Range.all(RunKey.KIND + dagId), 10).stream()
                .map(item -> RunKey.at(item.key()))
                .toList();
    }

    private static boolean is(TryStatus status, RunKey run, String task) {
        return inspector
                .attempt(new TryKey(run, new TaskRef(task, -1), 1))
                .filter(attempt -> attempt.status() == status)
                .isPresent();
    }

    private static Try attempt(Run run, String task) {
        return inspector.task(run, new TaskRef(task, -1)).attempt();
    }

    private static Object result(Run run, String task) {
        return inspector.xcom(attempt(run, task)).get("return_value");
    }

    private static List<String> ending(Inspector of, Run run) {
        return of.inDetail(run, of.tasks(run))
                .map(task -> task.ref() + " " + task.state() + " " + task.tryNumber())
                .toList();
    }
}
