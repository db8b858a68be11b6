package io.idlewind.operators.dags;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Comparators;
import io.idlewind.api.Aliases;
import io.idlewind.api.Dags;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.ExternalJob;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import io.idlewind.api.Times;
import io.idlewind.operators.http.JsonValues;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Starts a run of another DAG, and can wait for it. Pushes the run's id as the XCom trigger_run_id.")
public record TriggerDagRunOperator(
        @Doc("The DAG to start.") @Templated String triggerDagId,

        @Doc("The new run's id. Without it, the id follows from logical_date, or is new for each try.")
        @Templated
        @Nullable
        String triggerRunId,

        @Doc("The new run's conf: a map, or a JSON object as text.") @Templated @Nullable
        Object conf,

        @Doc("The new run's logical date; by default, now.") @Templated @Aliases("execution_date") @Nullable
        Instant logicalDate,

        @Doc("If the run exists, run all its tasks again. It keeps its conf.") @Default("false")
        boolean resetDagRun,

        @Doc("If the run exists, skip this task instead of failing it.") @Templated @Default("false")
        boolean skipWhenAlreadyExists,

        @Doc("Wait for the run to end, holding no worker.") @Templated @Default("false")
        boolean waitForCompletion,

        @Doc("The longest pause between checks while waiting.") @Default("60")
        Duration pokeInterval,

        @Doc("The run's states that end the wait in success.") @Default("[\"success\"]")
        List<RunState> allowedStates,

        @Doc("The run's states that fail this task. By default, failed, unless that is allowed.") @Nullable
        List<RunState> failedStates)
        implements ExternalJob<Void> {
    /** Begins the job's id when no run was started. No run's id holds a space. */
    private static final String DUPLICATE = "duplicate of ";

    public TriggerDagRunOperator {
        if (allowedStates.isEmpty()) {
            allowedStates = List.of(RunState.SUCCESS);
        }
        if (!pokeInterval.isPositive()) {
            throw new IllegalArgumentException("poke_interval must be more than zero");
        }
    }

    @Override
    public String start(TaskContext task, String token) {
        String runId = runId(task);
        Dags.Triggered run = runId != null
                        && isAutomatic(runId)
                        && task.dags().run(triggerDagId, runId).isPresent()
                ? new Dags.Triggered(runId, false)
                : task.dags().trigger(triggerDagId, runId, logicalDate, confAsMap());
        if (run.created()) {
            task.log().info("Started " + describe(run.runId()));
        } else if (resetDagRun) {
            task.dags().reset(triggerDagId, run.runId());
            task.log().info("Cleared " + describe(run.runId()) + ", which runs again with the conf that it had");
        } else {
            return DUPLICATE + run.runId();
        }
        return run.runId();
    }

    @Override
    public Outcome<Void> check(TaskContext task, String jobId) {
        if (jobId.startsWith(DUPLICATE)) {
            String exists = describe(jobId.substring(DUPLICATE.length())) + " already exists";
            return skipWhenAlreadyExists
                    ? Outcome.skipped(exists)
                    : Outcome.failedForGood(exists + "; set reset_dag_run or skip_when_already_exists");
        }
        task.xcom().push("trigger_run_id", jobId);
        if (!waitForCompletion) {
            return Outcome.done();
        }
        return task.dags()
                .run(triggerDagId, jobId)
                .map(run -> judge(task, run))
                .orElseGet(() -> Outcome.failed(describe(jobId) + " no longer exists"));
    }

    private Outcome<Void> judge(TaskContext task, Dags.OtherRun run) {
        RunState state = run.state();
        boolean allowed = allowedStates.contains(state);
        if (failedStates == null ? state == RunState.FAILED && !allowed : failedStates.contains(state)) {
            return Outcome.failed(describe(run.runId()) + " is in the state " + state);
        }
        if (allowed) {
            return Outcome.done();
        }
        // The pauses double, so that a short run is not waited on for a whole poke_interval.
        Duration pause = Duration.ofSeconds(1L << Math.min(task.task().rescheduleCount(), 30));
        return Outcome.checkAgainIn(Comparators.min(pause, pokeInterval));
    }

    /** As in Airflow, a logical date stands for one run, whatever started it. */
    private @Nullable String runId(TaskContext task) {
        if (triggerRunId != null && !triggerRunId.isEmpty()) {
            return triggerRunId;
        }
        if (logicalDate == null) {
            return null;
        }
        List<Dags.OtherRun> sameDate = task.dags().runs(triggerDagId, logicalDate, logicalDate);
        return sameDate.isEmpty()
                ? RunType.MANUAL + "__" + Times.format(logicalDate)
                : sameDate.getLast().runId();
    }

    /** A trigger may not use the id of a scheduled, backfill or asset run, even to learn that it exists. */
    private static boolean isAutomatic(String runId) {
        return Stream.of(RunType.values()).anyMatch(type -> type != RunType.MANUAL && runId.startsWith(type + "__"));
    }

    private Map<String, Object> confAsMap() {
        if (conf == null || conf.equals("")) {
            return Map.of();
        }
        ObjectMapper json = JsonValues.MAPPER;
        TypeReference<Map<String, Object>> map = new TypeReference<>() {};
        try {
            return requireNonNullElse(
                    conf instanceof String text ? json.readValue(text, map) : json.convertValue(conf, map), Map.of());
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new TaskFailure("conf must be a map or a JSON object; pass a whole conf on with `| tojson`", e);
        }
    }

    private String describe(String runId) {
        return "run " + runId + " of " + triggerDagId;
    }
}
