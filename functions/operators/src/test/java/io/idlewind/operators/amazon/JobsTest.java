package io.idlewind.operators.amazon;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Run;
import io.idlewind.operators.TestDag;
import io.idlewind.operators.amazon.FakeAws.Reply;
import io.idlewind.operators.amazon.Jobs.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What every kind of job promises, on the real engine and SDK. */
class JobsTest {
    private static final String WORKFLOW =
            "operator: StepFunctionStartExecutionOperator, state_machine_arn: 'arn:aws:states:r:1:stateMachine:m:live'";

    private final FakeAws aws = new FakeAws();
    private final Jobs jobs = new Jobs();
    private final Map<String, String> environment = Map.of("AIRFLOW_CONN_AWS_DEFAULT", aws.connection());
    private final MemoryRuntime runtime = new MemoryRuntime(TestDag.LOGICAL_DATE, environment);
    private RunKey run;

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        aws.close();
        runtime.close();
    }

    @ParameterizedTest
    @EnumSource
    void waitsForTheJobAndLinksToIt(JobKind kind) throws IOException {
        trigger(kind, "");
        runtime.advance(Duration.ofMinutes(1));
        assertThat(task().state().name()).isNotIn("SUCCESS", "FAILED");

        assertThat(endJobAs(State.SUCCEEDED)).isEqualTo(TaskState.SUCCESS);
        assertThat(log()).contains("https://console.aws.amazon.com/", kind.link);
    }

    @ParameterizedTest
    @EnumSource(names = {"ECS", "BATCH", "GLUE", "CRAWLER", "EMR_SERVERLESS"})
    void copiesTheEndOfTheLogOfAJobThatFailed(JobKind kind) throws IOException {
        aws.on(
                "GetLogEvents",
                request -> request.body().has("nextToken")
                        ? Reply.of("{'events':[],'nextBackwardToken':'b'}")
                        : Reply.of("{'events':[{'message':'out of memory'}],'nextBackwardToken':'b'}"));
        trigger(kind, "");
        runtime.advance(Duration.ZERO);

        assertThat(endJobAs(State.FAILED)).isEqualTo(TaskState.FAILED);
        assertThat(log()).contains("out of memory");
    }

    @ParameterizedTest
    @EnumSource
    void aWorkerLostJustAfterTheStartLeavesOneJobAndCostsNoTry(JobKind kind) throws IOException {
        AtomicReference<TaskState> withoutIt = new AtomicReference<>();
        jobs.beforeFirstReply = reply -> {
            // The first worker hangs on this reply while its lease runs out and others finish the run.
            runtime.outage(Duration.ofMinutes(2));
            runtime.advance(Duration.ofMinutes(2));
            withoutIt.set(endJobAs(State.SUCCEEDED));
            return reply;
        };
        trigger(kind, ", retries: 1");
        runtime.advance(Duration.ZERO);

        assertThat(withoutIt).hasValue(TaskState.SUCCESS);
        assertThat(task().tryNumber()).isEqualTo(1);
        assertThat(jobs.all).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aJobThatEndsWhileItsWorkerIsLostIsNotRunAgain(JobKind kind) throws IOException {
        jobs.beforeFirstReply = reply -> {
            runtime.outage(Duration.ofMinutes(2));
            endJobAs(State.SUCCEEDED);
            return reply;
        };
        trigger(kind, "");
        runtime.advance(Duration.ZERO);

        assertThat(task().state()).isEqualTo(TaskState.SUCCESS);
        assertThat(jobs.all).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aLostReplyLeavesOneJob(JobKind kind) throws IOException {
        jobs.beforeFirstReply = _ -> Reply.NONE;
        trigger(kind, "");
        runtime.advance(Duration.ZERO);

        assertThat(endJobAs(State.SUCCEEDED)).isEqualTo(TaskState.SUCCESS);
        assertThat(jobs.all).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aMessageDeliveredTwiceLeavesOneJob(JobKind kind) throws IOException {
        jobs.beforeFirstReply = reply -> {
            deliverFirstStep();
            return reply;
        };
        trigger(kind, ", retries: 1");
        deliverFirstStep();
        assertThat(jobs.all).as("the message is one that starts the job").hasSize(1);
        runtime.advance(Duration.ZERO);
        deliverFirstStep();

        assertThat(endJobAs(State.SUCCEEDED)).isEqualTo(TaskState.SUCCESS);
        assertThat(jobs.all).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aCancelStopsTheJob(JobKind kind) throws IOException {
        trigger(kind, "");
        runtime.advance(Duration.ofSeconds(5));
        runtime.engine().supervisor().cancel(run, RunState.FAILED);
        runtime.advance(Duration.ofSeconds(5));

        assertThat(jobs.all).extracting(job -> job.state).containsExactly(State.STOPPED);
        assertThat(runtime.warnings()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTimeoutStopsTheJob(JobKind kind) throws IOException {
        trigger(kind, ", execution_timeout: 60");
        runtime.await(run);
        runtime.advance(Duration.ofSeconds(5));

        assertThat(task().state()).isEqualTo(TaskState.FAILED);
        assertThat(jobs.all).extracting(job -> job.state).containsExactly(State.STOPPED);
    }

    @ParameterizedTest
    @EnumSource
    void theRetryOfAJobThatSomeoneStoppedStartsANewOne(JobKind kind) throws IOException {
        trigger(kind, ", retries: 1, retry_delay: 10");
        runtime.advance(Duration.ZERO);
        jobs.last().state = State.STOPPED;
        runtime.advance(Duration.ofSeconds(30));

        assertThat(endJobAs(State.SUCCEEDED)).isEqualTo(TaskState.SUCCESS);
        assertThat(jobs.all).hasSize(2);
    }

    @Test
    void runningOutOfChecksStopsTheJob() throws IOException {
        trigger(JobKind.ATHENA, ", sleep_time: 20, max_polling_attempts: 3");
        runtime.await(run);

        assertThat(runtime.now()).isEqualTo(TestDag.LOGICAL_DATE.plusSeconds(40));
        assertThat(log()).contains("gave up after 3 checks");
        assertThat(jobs.last().state).isEqualTo(State.STOPPED);
    }

    @Test
    void aSearchThatIsRefusedStartsNoSecondJob() throws IOException {
        jobs.beforeFirstReply = _ -> Reply.NONE;
        trigger(JobKind.GLUE, ", retries: 2");
        aws.on("GetJobRuns", Reply.error(400, "AccessDeniedException"));
        runtime.await(run);

        assertThat(log()).contains("cannot tell whether the job has started");
        assertThat(jobs.all).hasSize(1);
    }

    @Test
    void aJobThatTheServiceHasForgottenFailsTheTry() throws IOException {
        trigger(JobKind.GLUE, "");
        aws.on("GetJobRun", Reply.error(400, "EntityNotFoundException"));
        runtime.await(run);

        assertThat(task().state()).isEqualTo(TaskState.FAILED);
        assertThat(log()).contains("job-1 is not found");
    }

    @Test
    void aStackIsCreatedOnceThoughItsWorkerIsLost() throws IOException {
        aws.on(
                "CreateStack",
                request -> jobs.start(request, null, _ -> Reply.xml("CreateStack", "<StackId>id</StackId>")));
        aws.on(
                "DescribeStackEvents",
                _ -> Reply.xml(
                        "DescribeStackEvents",
                        "<StackEvents><member><StackId>id</StackId><ClientRequestToken>"
                                + jobs.last().request.text("/ClientRequestToken")
                                + "</ClientRequestToken></member></StackEvents>"));
        jobs.beforeFirstReply = reply -> {
            runtime.outage(Duration.ofMinutes(2));
            runtime.await(run);
            return reply;
        };
        trigger(
                "operator: CloudFormationCreateStackOperator, stack_name: lake, cloudformation_parameters: {TemplateBody: x}");
        runtime.advance(Duration.ZERO);

        assertThat(task().state()).isEqualTo(TaskState.SUCCESS);
        assertThat(jobs.all).hasSize(1);
    }

    @Test
    void aRefusalOfTheRepeatOfARequestThatWorkedStartsNoSecondJob() throws IOException {
        jobs.beforeFirstReply = _ -> {
            aws.on("RunTask", Reply.error(400, "ExpiredTokenException"));
            return Reply.NONE;
        };
        trigger(JobKind.ECS, "");
        runtime.advance(Duration.ZERO);

        assertThat(endJobAs(State.SUCCEEDED)).isEqualTo(TaskState.SUCCESS);
    }

    @ParameterizedTest
    @CsvSource({"EXPRESS, 0, 1, FAILED", "EXPRESS, 1, 2, SUCCESS", "STANDARD, 0, 2, SUCCESS"})
    void aWorkflowThatCannotBeFoundIsStartedAgainInTheSameTryOnlyIfThatProvesItNeverBegan(
            String type, int retries, int starts, TaskState expected) throws IOException {
        aws.on("StartExecution", request -> jobs.start(request, null, _ -> Reply.of("{'executionArn':'e'}")));
        aws.on("DescribeExecution", Reply.error(400, "ExecutionDoesNotExist"));
        aws.on("DescribeStateMachine", "{'type':'" + type + "'}");
        jobs.beforeFirstReply = reply -> {
            runtime.outage(Duration.ofMinutes(2));
            runtime.await(run);
            return reply;
        };
        trigger(WORKFLOW + ", retries: " + retries);
        runtime.advance(Duration.ZERO);

        assertThat(task().state()).isEqualTo(expected);
        assertThat(jobs.all).hasSize(starts);
        assertThat(aws.only("DescribeStateMachine").text("/stateMachineArn")).endsWith(":stateMachine:m");
    }

    @Test
    void anExpressWorkflowIsNotRunAgainForWantOfAWayToWait() throws IOException {
        aws.on("StartExecution", "{'executionArn':'arn:aws:states:r:1:express:m:a:b'}");
        trigger(WORKFLOW + ", wait_for_completion: true, retries: 2");
        runtime.await(run);

        assertThat(log()).contains("cannot be waited for");
        assertThat(aws.received(".*")).hasSize(1);
    }

    @Test
    void messagesThatALostWorkerHadDeletedReachTheXCom() throws IOException {
        aws.on(
                "ReceiveMessage",
                "{'Messages':[{'MessageId':'m','ReceiptHandle':'h','Body':'hi','MD5OfBody':'" + CallsTest.md5("hi")
                        + "'}]}",
                "{}");
        aws.on("DeleteMessageBatch", request -> jobs.start(request, null, _ -> Reply.of("{}")));
        jobs.beforeFirstReply = reply -> {
            runtime.outage(Duration.ofMinutes(2));
            runtime.await(run);
            return reply;
        };
        trigger("operator: SqsSensor, sqs_queue: q, timeout: 600");
        runtime.advance(Duration.ZERO);

        assertThat(task().state()).isEqualTo(TaskState.SUCCESS);
        assertThat(runtime.engine().inspector().xcom(task().attempt()).toString())
                .contains("Body=hi");
        assertThat(aws.received("ReceiveMessage")).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"ECS", "BATCH", "GLUE", "CRAWLER", "APPLICATION"})
    void deferrableWaitsWhateverWaitForCompletionSays(JobKind kind) throws IOException {
        trigger(kind, ", deferrable: true, wait_for_completion: false");
        runtime.advance(Duration.ofMinutes(1));

        assertThat(endJobAs(State.FAILED)).isEqualTo(TaskState.FAILED);
    }

    private void trigger(JobKind kind, String moreKeys) throws IOException {
        kind.serve(aws, jobs);
        trigger(kind.keys + moreKeys);
    }

    private void trigger(String keys) throws IOException {
        Files.writeString(folder.resolve("dag.yaml"), "test: {schedule: null, tasks: {job: {" + keys + "}}}");
        Loaded loaded = new DagLoader(environment, TestDag.LOGICAL_DATE).load(folder);
        assertThat(loaded.hasErrors()).as(String.join("\n", loaded.report())).isFalse();
        runtime.engine().deployer().deploy(loaded.deployment(), Deployer.Mode.RUN_ONLY);
        run = runtime.engine()
                .triggers()
                .fire(new Trigger("test", "manual", TestDag.LOGICAL_DATE, Map.of()), "request")
                .run();
    }

    private void deliverFirstStep() {
        runtime.engine()
                .worker()
                .handle(Envelope.of(new Message.Execute(new TryKey(run, TaskRef.parse("job"), 1), 0)), null);
    }

    private TaskState endJobAs(State state) {
        jobs.all.stream().filter(job -> job.state == State.RUNNING).forEach(job -> job.state = state);
        runtime.advance(Duration.ofMinutes(10));
        return task().state();
    }

    private TaskView task() {
        Inspector inspector = runtime.engine().inspector();
        Run current = inspector.run(run);
        return inspector.inDetail(current, inspector.tasks(current)).findFirst().orElseThrow();
    }

    private String log() {
        return runtime.engine().inspector().log(task().attempt(), 0);
    }
}
