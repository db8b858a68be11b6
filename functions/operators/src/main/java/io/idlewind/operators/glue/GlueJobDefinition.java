package io.idlewind.operators.glue;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.operators.s3.S3Session;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Refusal;
import io.idlewind.operators.sdk.Replies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Creates or updates the job that a {@link GlueJobOperator} runs. */
record GlueJobDefinition(TaskContext task, GlueJobOperator job) {
    private static final double USUAL_DPUS = 10;

    void ensure() throws IOException {
        AwsApi glue = job.glue(task);
        String script = script();
        Optional<JsonNode> current = glue.callIfFound("GetJob", Args.of("JobName", job.jobName()));
        if (current.isEmpty()) {
            create(glue, Args.of("Name", job.jobName()).andThoseOf("create_job_kwargs", settings(script)));
        } else if (job.updateConfig()) {
            Map<String, Object> settings =
                    Maps.filterKeys(settings(script), key -> !key.equals("Name") && !key.equals("Tags"));
            if (!Replies.hasSettings(current.get().path("Job"), settings)) {
                glue.call("UpdateJob", Args.of("JobName", job.jobName()).and("JobUpdate", settings));
                task.log().info("Updated the Glue job " + job.jobName());
            }
            GlueTags.apply(
                    task, job, "job/" + job.jobName(), job.createJobKwargs().get("Tags"));
        } else if (script != null || !job.createJobKwargs().isEmpty()) {
            task.log()
                    .info("The Glue job " + job.jobName()
                            + " exists and keeps its settings, since update_config is off");
        }
    }

    private void create(AwsApi glue, Args settings) {
        try {
            glue.call("CreateJob", settings);
            task.log().info("Created the Glue job " + job.jobName());
        } catch (Refusal refusal) {
            // Instances of a mapped task race to create it.
            if (!refusal.is("AlreadyExistsException")) {
                throw refusal;
            }
        }
    }

    private Map<String, Object> settings(@Nullable String script) {
        Map<String, Object> more = job.createJobKwargs();
        boolean sized = more.containsKey("WorkerType");
        Map<String, Object> settings = Args.of("Description", job.jobDesc())
                .and("Role", job.iamRoleArn() != null ? job.iamRoleArn() : job.iamRoleName())
                .and("ExecutionProperty", Args.of("MaxConcurrentRuns", job.concurrentRunLimit()))
                .and(
                        "Command",
                        script == null ? null : Args.of("Name", "glueetl").and("ScriptLocation", script))
                .and("MaxRetries", job.retryLimit())
                .and("MaxCapacity", sized ? null : requireNonNullElse(job.numOfDpus(), USUAL_DPUS))
                .and(
                        "LogUri",
                        job.s3Bucket() == null ? null : "s3://" + job.s3Bucket() + "/logs/glue-logs/" + job.jobName())
                .overriddenBy(more)
                .toMap();
        if (!settings.containsKey("Role") || !settings.containsKey("Command")) {
            throw new TaskFailure(
                    "the Glue job " + job.jobName() + " would have to be created or updated; check job_name,"
                            + " or give script_location and iam_role_name");
        }
        return settings;
    }

    /** The script's URL, once it is in S3. */
    private @Nullable String script() throws IOException {
        String location = job.scriptLocation();
        String bucket = job.s3Bucket();
        if (location == null || location.startsWith("s3://")) {
            return location;
        }
        Path file = task.dag().folder().resolve(location).normalize();
        if (bucket == null || !file.startsWith(task.dag().bundleRoot()) || !Files.isRegularFile(file)) {
            throw new TaskFailure(
                    "script_location must be an s3:// URL, or a file of the bundle together with s3_bucket");
        }
        String key = "artifacts/glue-scripts/" + file.getFileName();
        String url = "s3://" + bucket + "/" + key;
        S3Session s3 = new S3Session(task, job);
        if (job.replaceScriptFile() || s3.find(bucket, key).isEmpty()) {
            s3.upload(file, bucket, key);
        } else if (!s3.read(bucket, key).equals(Files.readString(file))) {
            throw new TaskFailure(url + " holds another script; set replace_script_file to replace it");
        }
        return url;
    }
}
