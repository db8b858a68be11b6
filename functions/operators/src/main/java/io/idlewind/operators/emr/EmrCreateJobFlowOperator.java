package io.idlewind.operators.emr;

import com.google.common.base.Strings;
import io.idlewind.api.Connection;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Creates an EMR cluster. Its result is the cluster's id.")
public record EmrCreateJobFlowOperator(
        @Doc("RunJobFlow's arguments.") @Templated @Default("{}")
        Map<String, Object> jobFlowOverrides,

        @Doc("A connection whose extra holds defaults for them.") @Default("emr_default") @Nullable
        String emrConnId,

        @Doc("Whether to wait until the cluster is idle, or has ended with its steps done.") @Default("false")
        boolean waitForCompletion,

        @Doc(Polling.DEFERRABLE) @Default("false") boolean deferrable,

        @Doc(Polling.DELAY) @Nullable Duration waiterDelay,
        @Doc(Polling.ATTEMPTS) @Nullable Integer waiterMaxAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    @Override
    public String submit(TaskContext task, String token) throws InterruptedException {
        Args cluster = Args.of(defaults(task)).overriddenBy(jobFlowOverrides);
        if (!(cluster.toMap().getOrDefault("Tags", List.of()) instanceof List<?> tags)) {
            throw new TaskFailure("the Tags of job_flow_overrides must be a list");
        }
        cluster.and(
                "Tags",
                Stream.concat(tags.stream(), Stream.of(Map.of("Key", MARK, "Value", token)))
                        .toList());
        return emr(task).callOnce("RunJobFlow", cluster).path("JobFlowId").asText();
    }

    @Override
    public Optional<String> search(TaskContext task, String token) {
        return emr(task)
                .list("ListClusters", Args.of("CreatedAfter", AwsJob.earliestStart(task)), "Marker", "Clusters")
                .map(cluster -> cluster.path("Id").asText())
                .filter(id -> progress(task, id)
                        .description()
                        .path("Tags")
                        .findValuesAsText("Value")
                        .contains(token))
                .findFirst();
    }

    @Override
    public String link(TaskContext task, String id) {
        return emr(task).console("emr/home#/clusterDetails/" + id);
    }

    @Override
    public Polling polling() {
        return new Polling(waitForCompletion || deferrable, waiterDelay, waiterMaxAttempts, 60);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        Progress progress = EmrJobFlowSensor.progress(
                task, this, id, List.of("WAITING", "TERMINATED"), List.of("TERMINATED_WITH_ERRORS"));
        boolean cutShort = progress.state().equals("TERMINATED")
                && !progress.description()
                        .at("/Status/StateChangeReason/Code")
                        .asText()
                        .equals("ALL_STEPS_COMPLETED");
        return cutShort ? progress.with(Progress.Verdict.FAILED, progress.detail()) : progress;
    }

    /** An idle cluster costs money too, and no later task will learn its id. */
    @Override
    public void stop(TaskContext task, String id) {
        halt(task, id);
    }

    @Override
    public void halt(TaskContext task, String id) {
        new EmrTerminateJobFlowOperator(id, awsConnId, regionName, verify).run(task);
    }

    /** The extra of an AWS connection says how to sign in, and nothing about a cluster. */
    private Map<String, Object> defaults(TaskContext task) {
        Optional<Connection> connection = Strings.isNullOrEmpty(emrConnId)
                ? Optional.empty()
                : emrConnId.endsWith("_default")
                        ? task.findConnection(emrConnId)
                        : Optional.of(task.connection(emrConnId));
        return connection
                .filter(found -> !"aws".equals(found.type()))
                .map(Connection::extra)
                .orElse(Map.of());
    }

    private AwsApi emr(TaskContext task) {
        return Service.EMR.open(task, this);
    }
}
