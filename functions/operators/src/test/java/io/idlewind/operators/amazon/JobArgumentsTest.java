package io.idlewind.operators.amazon;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import io.idlewind.operators.amazon.FakeAws.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the jobs' operators send and return. */
class JobArgumentsTest extends OnFakeAws {
    private static final String ECS = "EcsRunTaskOperator, cluster: main, task_definition: load";
    private static final String BATCH = "BatchOperator, job_name: load, job_definition: load, job_queue: main";

    private void ecsTaskStops(String fields) {
        aws.on("RunTask", "{'tasks':[{'taskArn':'arn:task/main/t1'}]}");
        aws.on(
                "DescribeTasks",
                "{'failures':[{'reason':'MISSING'}]}",
                "{'tasks':[{'taskArn':'arn:task/main/t1','lastStatus':'STOPPED'," + fields + "}]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ECS + ", overrides: {containerOverrides: [{command: [sh, -c, 'load {{ dag_run.conf.file }}']}]}",
                ECS + ", overrides: {containerOverrides: [{command: [-c, 'load {{ params.file }}']}]}",
                ECS + ", overrides: {containerOverrides: [{command: [python, -c, 'f(\"{{ params.file }}\")']}]}",
                BATCH + ", container_overrides: {command: [/bin/bash, -ec, 'load \"{{ params.file }}\"']}",
                BATCH + ", eks_properties_override: {podProperties: {containers:"
                        + " [{command: [sh], args: [-c, '{{ params.file }}']}]}}"
            })
    void dataIsNotRunByAContainersShell(String task) {
        dag.conf("file", "a.csv; rm -r /data");

        assertThat(run(task).failure()).contains("a command in ", "could be run as code");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "[sh, -c, 'load {{ params.day }}'] ; ['sh','-c','load 2024-01-02']",
                "[sh, -c, 'load $0', '{{ params.file }}'] ; ['sh','-c','load $0','a b&c']",
                "[sh, -c, 'load {{ params.file | safe }}'] ; ['sh','-c','load a b&c']",
                "['{{ params.file }}', 1] ; ['a b&c','1']",
                "[export, '{{ params.file }}'] ; ['export','a b&c']",
                "[python, job.py, -c, '{{ params.file }}'] ; ['python','job.py','-c','a b&c']"
            })
    void dataMayBeAContainersArgument(String command, String sent) {
        ecsTaskStops("'containers':[{'name':'app','exitCode':0}]");
        dag.conf("file", "a b&c").conf("day", "2024-01-02");

        run(ECS + ", overrides: {containerOverrides: [{name: app, command: " + command + "}]}");

        assertJson(aws.only("RunTask").body().at("/overrides/containerOverrides/0/command"), sent);
    }

    @Test
    void ecsSendsBotosMapsAndReturnsTheLastLineOfTheLog() {
        ecsTaskStops("'containers':[{'name':'app','exitCode':0}]");
        aws.on(
                "GetLogEvents",
                "{'events':[],'nextBackwardToken':'a'}",
                "{'events':[{'message':'first'},{'message':'42 rows'}],'nextBackwardToken':'b'}",
                "{'events':[],'nextBackwardToken':'b'}");

        TestDag.Task task = run(ECS + """
                , capacity_provider_strategy: [{capacityProvider: FARGATE_SPOT, weight: '{{ 1 + 1 }}'}], tags: {team: data},
                  overrides: {cpu: 256, containerOverrides: [{name: app, command: [load, '{{ ds }}', 2024-01-02]}]},
                  awslogs_group: /ecs/load, awslogs_stream_prefix: ecs""");

        assertThat(task.result()).isEqualTo("42 rows");
        assertThat(task.xcom()).containsEntry("ecs_task_arn", "arn:task/main/t1");
        JsonNode sent = aws.only("RunTask").body();
        assertJson(
                sent.path("overrides"),
                "{'cpu':'256','containerOverrides':[{'name':'app','command':['load','2024-03-15','2024-01-02']}]}");
        assertJson(sent.path("capacityProviderStrategy"), "[{'capacityProvider':'FARGATE_SPOT','weight':2}]");
        assertJson(sent.path("tags"), "[{'key':'team','value':'data'}]");
        assertThat(sent.has("launchType")).isFalse();
        assertThat(aws.received("GetLogEvents").getFirst().text("/logStreamName"))
                .isEqualTo("ecs/app/t1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'containers':[{'name':'app','exitCode':3}] | SKIPPED",
                "'containers':[{'name':'app','exitCode':3},{'name':'side','exitCode':4}] | FAILED",
                "'containers':[{'name':'app','reason':'CannotPullContainerError'}] | FAILED",
                "'stopCode':'SpotInterruption','containers':[{'name':'app','exitCode':0}] | FAILED",
                "'stopCode':'TaskFailedToStart','containers':[] | FAILED"
            })
    void ecsJudgesHowATaskStopped(String fields, TaskState expected) {
        ecsTaskStops(fields);
        assertThat(run(ECS + ", skip_on_exit_code: 3").state()).isEqualTo(expected);
    }

    @Test
    void ecsSaysWhyATaskHadNoPlace() {
        aws.on("RunTask", "{'tasks':[],'failures':[{'reason':'RESOURCE:MEMORY'}]}");
        assertThat(run(ECS).failure()).contains("RESOURCE:MEMORY");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{container_overrides: []} | RunTask.overrides has no key 'container_overrides'; write it as containerOverrides",
                "{containerOverrides: [{nome: a}]} | RunTask.overrides.containerOverrides[0] has no key 'nome'; it takes name, command",
                "{containerOverrides: [{cpu: 1.5}]} | containerOverrides[0].cpu must be a whole number",
                "{containerOverrides: [{cpu: 99999999999}]} | containerOverrides[0].cpu must be a whole number",
                "{containerOverrides: [{command: load}]} | containerOverrides[0].command must be a list",
                "{containerOverrides: [{command: [null]}]} | containerOverrides[0].command[0] is empty",
                "{cpu: [1]} | RunTask.overrides.cpu must be a single value"
            })
    void aMapThatTheServiceWouldNotTakeIsNeverSent(String overrides, String message) {
        assertThat(run(ECS + ", overrides: " + overrides).failure()).contains(message);
        assertThat(aws.received(".*")).isEmpty();
    }

    @Test
    void batchIsAskedAgainAfterThrottlingAndNeedNotWait() {
        aws.on("POST /v1/submitjob", Reply.error(429, "TooManyRequestsException"), Reply.of("{'jobId':'b1'}"));

        assertThat(
                        run("BatchOperator, job_name: a, job_definition: b, job_queue: c, submit_job_timeout: 600, wait_for_completion: false")
                                .result())
                .isEqualTo("b1");
        assertThat(aws.received(".*"))
                .hasSize(2)
                .allMatch(sent -> sent.text("/timeout/attemptDurationSeconds").equals("600"));
    }

    @Test
    void glueCreatesAMissingJobFromAScriptOfTheBundle() {
        aws.on("GetJob", Reply.error(400, "EntityNotFoundException"));
        aws.on("HEAD /code/artifacts/.*", new Reply(404, Map.of(), ""));
        aws.on("HEAD /code/?|PUT /code/.*", new Reply(200, Map.of(), ""));
        aws.on("CreateJob", "{}");
        aws.on("StartJobRun", "{'JobRunId':'r1'}");
        dag.file("etl.py", "print(1)");

        assertThat(
                        run("GlueJobOperator, job_name: load, script_location: etl.py, s3_bucket: code, iam_role_name: glue, wait_for_completion: false,"
                                        + " script_args: {--day: '{{ ds }}'}, run_job_kwargs: {Timeout: 5}, create_job_kwargs: {WorkerType: G.1X, NumberOfWorkers: 2}")
                                .result())
                .isEqualTo("r1");
        assertThat(aws.only("PUT /code/artifacts/glue-scripts/etl.py").body().asText())
                .contains("print(1)");
        assertJson(aws.only("CreateJob").body(), """
                {'Name':'load','Description':'AWS Glue Job with Airflow','Role':'glue','LogUri':'s3://code/logs/glue-logs/load',
                 'ExecutionProperty':{'MaxConcurrentRuns':1},'MaxRetries':0,'WorkerType':'G.1X','NumberOfWorkers':2,
                 'Command':{'Name':'glueetl','ScriptLocation':'s3://code/artifacts/glue-scripts/etl.py'}}""");
        assertThat(aws.only("StartJobRun").text("/Arguments/--day")).isEqualTo("2024-03-15");
        assertThat(aws.only("StartJobRun").text("/Timeout")).isEqualTo("5");
    }

    @Test
    void glueUpdatesAJobOnlyWhenAsked() {
        aws.on("GetJob", "{'Job':{'Role':'old'}}");
        aws.on("UpdateJob", "{}");
        aws.on("StartJobRun", "{'JobRunId':'r1'}");
        String keys =
                "GlueJobOperator, job_name: load, script_location: 's3://a/b.py', iam_role_name: new, wait_for_completion: false";

        assertThat(run(keys).log()).contains("keeps its settings");
        run(keys + ", update_config: true").result();
        assertThat(aws.only("UpdateJob").text("/JobUpdate/Role")).isEqualTo("new");
    }

    @Test
    void aCrawlerIsUpdatedAndTagged() {
        aws.on("GetCrawler", "{'Crawler':{'Name':'orders','Role':'old','State':'READY'}}");
        aws.on(
                "GetCallerIdentity",
                Reply.xml("GetCallerIdentity", "<Arn>arn:aws:sts::7:assumed-role/a/b</Arn><Account>7</Account>"));
        aws.on("UpdateCrawler|TagResource|StartCrawler", "{}");

        assertThat(
                        run("GlueCrawlerOperator, config: {Name: orders, Role: new, Tags: {team: data}}, wait_for_completion: false")
                                .result())
                .isEqualTo("orders");
        assertJson(aws.only("UpdateCrawler").body(), "{'Name':'orders','Role':'new'}");
        assertJson(
                aws.only("TagResource").body(),
                "{'ResourceArn':'arn:aws:glue:us-east-1:7:crawler/orders','TagsToAdd':{'team':'data'}}");
    }

    @Test
    void athenaAndRedshiftKeepDataOutOfTheirSyntax() {
        aws.on("StartQueryExecution", "{'QueryExecutionId':'q1'}");
        aws.on("GetQueryExecution", "{'QueryExecution':{'Status':{'State':'SUCCEEDED'}}}");
        aws.on("ExecuteStatement", "{'Id':'s1'}");
        aws.on("DescribeStatement", "{'Id':'s1','Status':'FINISHED'}");
        dag.conf("who", "x'; DROP TABLE t; --")
                .file("quoted.sql", "SELECT '{{ dag_run.conf.who }}'")
                .file("bare.sql", "SELECT {{ dag_run.conf.who }}");
        String redshift = "RedshiftDataOperator, database: dev, workgroup_name: main, sql: ";

        assertThat(run("AthenaOperator, database: lake, query: quoted.sql").result())
                .isEqualTo("q1");
        assertThat(run(redshift + "quoted.sql").result()).isEqualTo(List.of("s1"));
        assertThat(run("AthenaOperator, query: bare.sql").failure()).contains("outside quotes");
        assertThat(run(redshift + "bare.sql").failure()).contains("outside quotes");
        assertThat(List.of(
                        aws.only("StartQueryExecution").text("/QueryString"),
                        aws.only("ExecuteStatement").text("/Sql")))
                .containsOnly("SELECT 'x''; DROP TABLE t; --'");
        assertJson(
                aws.only("StartQueryExecution").body().path("QueryExecutionContext"),
                "{'Catalog':'AwsDataCatalog','Database':'lake'}");
    }

    @Test
    void redshiftReturnsEveryPageOfEachStatement() {
        aws.on("BatchExecuteStatement", "{'Id':'s'}");
        aws.on(
                "DescribeStatement",
                "{'Status':'FINISHED','SessionId':'kept','SubStatements':[{'Id':'s:1','HasResultSet':false},{'Id':'s:2','HasResultSet':true}]}");
        aws.on(
                "GetStatementResult",
                "{'ColumnMetadata':[{'name':'n'}],'Records':[[{'longValue':1}]],'NextToken':'more'}",
                "{'Records':[[{'longValue':2}]]}");

        TestDag.Task task = run(
                "RedshiftDataOperator, database: dev, workgroup_name: main, sql: [ANALYZE, SELECT n FROM t], return_sql_result: true");

        assertJson(
                task.result(),
                "[{'Records':[],'TotalNumRows':0},{'ColumnMetadata':[{'name':'n'}],'Records':[[{'longValue':1}],[{'longValue':2}]],'TotalNumRows':2}]");
        assertThat(task.xcom()).containsEntry("session_id", "kept");
    }

    @Test
    void anExecutionIsStartedWithoutWaitingAndItsOutputIsRead() {
        aws.on("StartExecution", "{'executionArn':'e1'}");
        aws.on("DescribeExecution", "{'status':'RUNNING'}", "{'status':'SUCCEEDED','output':'[1, 2]'}");

        assertThat(
                        run("StepFunctionStartExecutionOperator, state_machine_arn: 'arn:aws:states:r:1:stateMachine:m', state_machine_input: {day: '{{ ds }}'}")
                                .result())
                .isEqualTo("e1");
        assertThat(aws.only(".*").text("/input")).isEqualTo("{\"day\":\"2024-03-15\"}");
        assertJson(run("StepFunctionExecutionSensor, execution_arn: e1").xcom(), "{'output':[1,2]}");
        assertJson(
                run("StepFunctionGetExecutionOutputOperator, execution_arn: e1").result(), "[1,2]");
    }

    @Test
    void anApplicationIsStartedOnceItIsCreated() {
        aws.on("POST /applications", "{'applicationId':'app'}");
        applicationIs("CREATING", "CREATED", "STARTING", "STARTED");
        aws.on("POST /applications/app/start", "{}");

        assertThat(
                        run("EmrServerlessCreateApplicationOperator, release_label: emr-7.0.0, job_type: SPARK, config: {name: etl}")
                                .result())
                .isEqualTo("app");
        assertThat(aws.received("POST .*"))
                .extracting(sent -> sent.text("/name"))
                .containsExactly("etl", "");
    }

    @Test
    void anApplicationWithJobsIsDeletedOnlyByForce() {
        aws.on(
                "GET /applications/app/jobruns",
                "{'jobRuns':[{'id':'j','state':'RUNNING'}]}",
                "{'jobRuns':[{'id':'j','state':'RUNNING'}]}",
                "{'jobRuns':[]}");
        aws.on("(POST|DELETE) .*", "{}");
        applicationIs("STARTED");
        assertThat(run("EmrServerlessStopApplicationOperator, application_id: app")
                        .failure())
                .contains("force_stop");

        applicationIs("STARTED", "STARTED", "STARTED", "STOPPING", "STOPPED", "TERMINATED");
        run("EmrServerlessDeleteApplicationOperator, application_id: app, force_stop: true")
                .result();
        assertThat(aws.received("(POST|DELETE) .*"))
                .extracting(FakeAws.Request::operation)
                .containsExactly(
                        "DELETE /applications/app/jobruns/j",
                        "POST /applications/app/stop",
                        "DELETE /applications/app");
    }

    private void applicationIs(String... states) {
        aws.on(
                "GET /applications/app",
                Stream.of(states)
                        .map(state -> "{'application':{'applicationId':'app','state':'" + state + "'}}")
                        .toArray(String[]::new));
    }
}
