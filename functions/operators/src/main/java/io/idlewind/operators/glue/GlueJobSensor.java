package io.idlewind.operators.glue;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.LogTail;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Waits until a run of a Glue job has succeeded, and fails if it fails or is stopped.")
@Aliases("AwsGlueJobSensor")
public record GlueJobSensor(
        @Doc("The job's name.") @Templated String jobName,
        @Doc("The run's id.") @Templated String runId,

        @Doc("Whether to copy up to 10,000 lines of each log rather than 100.") @Default("false")
        boolean verbose,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        Progress progress = progress(task, this, jobName, runId);
        if (progress.isOver()) {
            copyLogs(task, this, progress.description(), verbose);
        }
        return progress.sensed(task);
    }

    static Progress progress(TaskContext task, AwsOperator operator, String jobName, String runId) {
        JsonNode run = Service.GLUE
                .open(task, operator)
                .call("GetJobRun", Args.of("JobName", jobName).and("RunId", runId))
                .path("JobRun");
        return Progress.of(
                "Glue run " + runId,
                run,
                "/JobRunState",
                "/ErrorMessage",
                Set.of("SUCCEEDED"),
                Set.of("FAILED", "STOPPED", "TIMEOUT", "ERROR", "EXPIRED"));
    }

    static void copyLogs(TaskContext task, AwsOperator operator, JsonNode run, boolean verbose) {
        String prefix = run.path("LogGroupName").asText("/aws-glue/jobs").replaceFirst("/$", "");
        for (String group : List.of(prefix + "/output", prefix + "/error")) {
            LogTail.ifReadable(
                    task,
                    () -> LogTail.of(task, operator, null, group, run.path("Id").asText())
                            .copy(task, verbose ? LogTail.MOST_LINES : LogTail.LINES));
        }
    }
}
