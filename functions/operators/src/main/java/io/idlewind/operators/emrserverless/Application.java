package io.idlewind.operators.emrserverless;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.TaskContext;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** An EMR Serverless application. */
record Application(AwsApi emr, String id) {
    private static final List<String> ACTIVE_JOBS =
            List.of("SUBMITTED", "PENDING", "QUEUED", "SCHEDULED", "RUNNING", "CANCELLING");
    private static final Set<String> AT_REST = Set.of("CREATED", "STOPPED");

    static Application of(TaskContext task, AwsOperator operator, String id) {
        return new Application(Service.EMR_SERVERLESS.open(task, operator), id);
    }

    JsonNode call(String operation) {
        return emr.call(operation, arguments());
    }

    Args arguments() {
        return Args.of("applicationId", id);
    }

    String link() {
        return emr.console("emr/home#/serverless");
    }

    Progress progress(Collection<String> succeeded, Collection<String> failed) {
        return Progress.of(
                "Application " + id,
                call("GetApplication").path("application"),
                "/state",
                "/stateDetails",
                succeeded,
                failed);
    }

    Progress job(String jobRunId, Collection<String> succeeded) {
        JsonNode run =
                emr.call("GetJobRun", arguments().and("jobRunId", jobRunId)).path("jobRun");
        return Progress.of(
                "Job run " + jobRunId,
                run,
                "/state",
                "/stateDetails",
                succeeded,
                Set.of("FAILED", "CANCELLING", "CANCELLED"));
    }

    void cancel(String jobRunId) {
        emr.call("CancelJobRun", arguments().and("jobRunId", jobRunId));
    }

    /** Returns when it takes jobs. By default a job starts its application, and then there is nothing to wait for. */
    void makeReady() throws InterruptedException {
        while (true) {
            Progress now = progress(Set.of("STARTED", "TERMINATED"), Set.of());
            boolean atRest = AT_REST.contains(now.state());
            boolean startsItself =
                    now.description().at("/autoStartConfiguration/enabled").asBoolean(true);
            if (now.isOver() || (startsItself && (atRest || now.state().equals("STARTING")))) {
                return;
            }
            if (atRest) {
                call("StartApplication");
            }
            Thread.sleep(1000);
        }
    }

    /** Takes the next step towards being stopped. It may be repeated, and says how far things are after it. */
    Progress windDown(boolean cancelJobs) {
        Set<String> down = Set.of("CREATED", "STOPPED", "TERMINATED");
        Progress now = progress(down, Set.of());
        if (!now.state().equals("STARTED")) {
            return now;
        }
        List<JsonNode> jobs = emr.list("ListJobRuns", arguments().and("states", ACTIVE_JOBS), "nextToken", "jobRuns")
                .toList();
        if (jobs.isEmpty()) {
            call("StopApplication");
            return progress(down, Set.of());
        }
        if (!cancelJobs) {
            return now.with(Progress.Verdict.FAILED, "it still has jobs; wait for them, or set force_stop");
        }
        jobs.stream()
                .filter(job -> !job.path("state").asText().equals("CANCELLING"))
                .forEach(job -> cancel(job.path("id").asText()));
        return now;
    }
}
