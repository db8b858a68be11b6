package io.idlewind.operators.amazon;

import io.idlewind.operators.TestDag;
import io.idlewind.operators.amazon.FakeAws.Reply;
import io.idlewind.operators.amazon.Jobs.Job;
import io.idlewind.operators.amazon.Jobs.State;
import java.util.Optional;
import java.util.function.Function;

/** Each kind of job: a task that runs one, and the service's side as its API reference describes it. */
enum JobKind {
    ECS("EcsRunTaskOperator, cluster: main, task_definition: load", "ecs/v2/clusters/main/tasks/job-1") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            aws.on(
                    "RunTask",
                    r -> jobs.start(
                            r,
                            "/clientToken",
                            job -> Reply.of("{'tasks':[{'taskArn':'arn:task/main/%s'}],'failures':[]}", job.id)));
            aws.on(
                    "ListTasks",
                    r -> Reply.of(
                            "{'taskArns':[%s]}",
                            jobs.list(
                                    job -> job.state == State.RUNNING
                                            && job.request.text("/startedBy").equals(r.text("/startedBy")),
                                    job -> "'arn:task/main/" + job.id + "'")));
            aws.on("DescribeTasks", r -> {
                Job job = jobs.get(r.text("/tasks/0"));
                return Reply.of(
                        "{'tasks':[{'taskArn':'%s','lastStatus':'%s','stopCode':'%s','containers':[{'name':'app','exitCode':%s}]}]}",
                        r.text("/tasks/0"),
                        job.state == State.RUNNING ? "RUNNING" : "STOPPED",
                        job.state == State.STOPPED ? "UserInitiated" : "EssentialContainerExited",
                        job.word("null", "0", "3", "0"));
            });
            aws.on(
                    "DescribeTaskDefinition",
                    "{'taskDefinition':{'containerDefinitions':[{'name':'app','logConfiguration':{'options':{'awslogs-group':'/ecs/load','awslogs-stream-prefix':'ecs'}}}]}}");
            aws.on("StopTask", r -> jobs.stop(r.text("/task")));
        }
    },
    BATCH(
            "BatchOperator, job_name: load, job_definition: load, job_queue: main",
            "batch/home?region=us-east-1#jobs/detail/job-1") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            aws.on("POST /v1/submitjob", r -> jobs.start(r, null, job -> Reply.of("{'jobId':'%s'}", job.id)));
            aws.on(
                    "POST /v1/listjobs",
                    r -> r.body().has("nextToken")
                            ? Reply.of(
                                    "{'jobSummaryList':[%s]}",
                                    jobs.list(_ -> true, job -> "{'jobId':'" + job.id + "'}"))
                            : Reply.of("{'jobSummaryList':[],'nextToken':'more'}"));
            aws.on(
                    "POST /v1/describejobs",
                    r -> Reply.of(
                            "{'jobs':[%s]}",
                            jobs.list(
                                    job -> r.body().toString().contains(job.id),
                                    job ->
                                            "{'jobId':'%s','status':'%s','tags':%s,'container':{'logStreamName':'load/default/1'}}"
                                                    .formatted(
                                                            job.id,
                                                            job.word("RUNNING", "SUCCEEDED", "FAILED", "FAILED"),
                                                            job.request.body().path("tags")))));
            aws.on("POST /v1/terminatejob", r -> jobs.stop(r.text("/jobId")));
        }
    },
    GLUE("GlueJobOperator, job_name: load", "job/load/run/job-1") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            Function<Job, String> run = job -> "{'Id':'%s','JobRunState':'%s','Arguments':%s}"
                    .formatted(
                            job.id,
                            job.word("RUNNING", "SUCCEEDED", "FAILED", "STOPPED"),
                            job.request.body().path("Arguments"));
            aws.on("GetJob", "{'Job':{'Name':'load'}}");
            aws.on("StartJobRun", r -> jobs.start(r, null, job -> Reply.of("{'JobRunId':'%s'}", job.id)));
            aws.on(
                    "GetJobRuns",
                    r -> r.body().has("NextToken")
                            ? Reply.of("{'JobRuns':[%s]}", jobs.list(_ -> true, run))
                            : Reply.of(
                                    "{'JobRuns':[{'Id':'another','Arguments':{'--idlewind_token':'other'}}],'NextToken':'more'}"));
            aws.on("GetJobRun", r -> Reply.of("{'JobRun':%s}", jobs.list(job -> job.id.equals(r.text("/RunId")), run)));
            aws.on("BatchStopJobRun", r -> jobs.stop(r.text("/JobRunIds/0")));
        }
    },
    CRAWLER("GlueCrawlerOperator, config: {Name: orders}", "crawlers/view/orders") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            String crawler =
                    "{'Crawler':{'Name':'orders','State':'%s','LastCrawl':{'Status':'%s','StartTime':%d,'LogGroup':'g','LogStream':'s'}}}";
            long now = TestDag.LOGICAL_DATE.getEpochSecond();
            aws.on("StartCrawler", r -> jobs.start(r, null, _ -> Reply.of("{}")));
            aws.on(
                    "GetCrawler",
                    _ -> jobs.all.isEmpty() || jobs.last().state == State.RUNNING
                            ? Reply.of(crawler, jobs.all.isEmpty() ? "READY" : "RUNNING", "SUCCEEDED", now - 3600)
                            : Reply.of(
                                    crawler, "READY", jobs.last().word("", "SUCCEEDED", "FAILED", "CANCELLED"), now));
            aws.on("StopCrawler", _ -> jobs.stop(jobs.last().id));
        }
    },
    ATHENA("AthenaOperator, query: SELECT 1", "query-editor/history/job-1") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            aws.on(
                    "StartQueryExecution",
                    r -> jobs.start(r, "/ClientRequestToken", job -> Reply.of("{'QueryExecutionId':'%s'}", job.id)));
            aws.on(
                    "GetQueryExecution",
                    r -> Reply.of(
                            "{'QueryExecution':{'Status':{'State':'%s'}}}",
                            jobs.get(r.text("/QueryExecutionId")).word("RUNNING", "SUCCEEDED", "FAILED", "CANCELLED")));
            aws.on("StopQueryExecution", r -> jobs.stop(r.text("/QueryExecutionId")));
        }
    },
    REDSHIFT("RedshiftDataOperator, sql: VACUUM, database: dev, cluster_identifier: main", "redshiftv2/home") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            aws.on("ExecuteStatement", r -> jobs.start(r, "/ClientToken", job -> Reply.of("{'Id':'%s'}", job.id)));
            aws.on(
                    "ListStatements",
                    r -> Reply.of(
                            "{'Statements':[%s]}",
                            jobs.list(
                                    job -> job.request.text("/StatementName").startsWith(r.text("/StatementName")),
                                    job -> "{'Id':'" + job.id + "'}")));
            aws.on(
                    "DescribeStatement",
                    r -> Reply.of(
                            "{'Id':'%s','Status':'%s'}",
                            r.text("/Id"), jobs.get(r.text("/Id")).word("STARTED", "FINISHED", "FAILED", "ABORTED")));
            aws.on("CancelStatement", r -> jobs.stop(r.text("/Id")));
        }
    },
    STEP_FUNCTIONS(
            "StepFunctionStartExecutionOperator, deferrable: true, state_machine_arn: 'arn:aws:states:us-east-1:1:stateMachine:load:live'",
            "executions/details/arn:aws:states:us-east-1:1:execution:load:") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            Function<Job, String> arn = job -> "arn:aws:states:us-east-1:1:execution:load:" + job.request.text("/name");
            Function<FakeAws.Request, Optional<Job>> named = r -> jobs.all.stream()
                    .filter(job -> arn.apply(job).equals(r.text("/executionArn")))
                    .findFirst();
            aws.on(
                    "StartExecution",
                    r -> jobs.start(
                            r,
                            "/name",
                            job -> job.state == State.RUNNING
                                    ? Reply.of("{'executionArn':'%s'}", arn.apply(job))
                                    : Reply.error(400, "ExecutionAlreadyExists")));
            aws.on(
                    "DescribeExecution",
                    r -> named.apply(r)
                            .map(job -> Reply.of(
                                    "{'startDate':1710484200,'status':'%s'}",
                                    job.word("RUNNING", "SUCCEEDED", "FAILED", "ABORTED")))
                            .orElse(Reply.error(400, "ExecutionDoesNotExist")));
            aws.on("StopExecution", r -> jobs.stop(named.apply(r).orElseThrow().id));
        }
    },
    EMR_SERVERLESS(
            "EmrServerlessStartJobOperator, application_id: app, execution_role_arn: role, job_driver: {sparkSubmit: {entryPoint: a.py}}",
            "emr/home") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            aws.on(
                    "GET /applications/app",
                    "{'application':{'state':'STOPPED','autoStartConfiguration':{'enabled':true}}}");
            aws.on(
                    "POST /applications/app/jobruns",
                    r -> jobs.start(r, "/clientToken", job -> Reply.of("{'jobRunId':'%s'}", job.id)));
            aws.on(
                    "GET /applications/app/jobruns",
                    _ -> Reply.of(
                            "{'jobRuns':[%s]}",
                            jobs.list(
                                    _ -> true,
                                    job -> "{'id':'%s','name':'%s'}".formatted(job.id, job.request.text("/name")))));
            aws.on(
                    "GET /applications/app/jobruns/.+",
                    r -> Reply.of(
                            "{'jobRun':{'state':'%s','configurationOverrides':{'monitoringConfiguration':{'cloudWatchLoggingConfiguration':{'enabled':true}}}}}",
                            jobs.get(r.operation()).word("RUNNING", "SUCCESS", "FAILED", "CANCELLED")));
            aws.on("DELETE /applications/app/jobruns/.+", r -> jobs.stop(r.operation()));
        }
    },
    APPLICATION("EmrServerlessCreateApplicationOperator, release_label: emr-7.0.0, job_type: SPARK", "emr/home") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            aws.on(
                    "POST /applications",
                    r -> jobs.start(r, "/clientToken", job -> Reply.of("{'applicationId':'%s'}", job.id)));
            aws.on(
                    "GET /applications/.+",
                    r -> Reply.of(
                            "{'application':{'state':'%s'}}",
                            jobs.get(r.operation()).word("STARTING", "STARTED", "TERMINATED", "STOPPED")));
            aws.on("POST /applications/.+/stop", r -> jobs.stop(r.operation().replace("/stop", "")));
        }
    },
    EMR(
            "EmrCreateJobFlowOperator, wait_for_completion: true, job_flow_overrides: {Name: load, Tags: [{Key: team, Value: data}]}",
            "clusterDetails/job-1") {
        @Override
        void serve(FakeAws aws, Jobs jobs) {
            aws.on("RunJobFlow", r -> jobs.start(r, null, job -> Reply.of("{'JobFlowId':'%s'}", job.id)));
            aws.on(
                    "ListClusters",
                    _ -> Reply.of("{'Clusters':[%s]}", jobs.list(_ -> true, job -> "{'Id':'" + job.id + "'}")));
            aws.on("DescribeCluster", r -> {
                Job job = jobs.get(r.text("/ClusterId"));
                return Reply.of(
                        "{'Cluster':{'Tags':%s,'Status':{'State':'%s'}}}",
                        job.request.body().path("Tags"),
                        job.word("STARTING", "WAITING", "TERMINATED_WITH_ERRORS", "TERMINATED"));
            });
            aws.on("TerminateJobFlows", r -> jobs.stop(r.text("/JobFlowIds/0")));
        }
    };

    /** The task's keys, as the inside of a YAML flow map. */
    final String keys;

    /** A part of the job's address in the console. */
    final String link;

    JobKind(String keys, String link) {
        this.keys = "operator: " + keys;
        this.link = link;
    }

    abstract void serve(FakeAws aws, Jobs jobs);
}
