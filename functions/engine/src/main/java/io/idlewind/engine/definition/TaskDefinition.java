package io.idlewind.engine.definition;

import io.idlewind.api.Alert;
import io.idlewind.api.TriggerRule;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled task.
 *
 * @param id with its groups' prefixes
 * @param group the id of its innermost group
 * @param upstream task ids, with those of groups and of {@link Placeholders#result} already worked out
 * @param expand empty unless mapped. Each value is a list, a map or a {@link Placeholders#result}. A key is an
 *     argument's name, or {@code argument/key} for one entry of a map argument, as in {@code op_kwargs/value}.
 * @param params defaults that override the DAG's
 * @param outlets URIs of the assets that a success updates
 */
public record TaskDefinition(
        String id,
        @Nullable String group,
        int line,
        Call call,
        Kind kind,
        List<String> upstream,
        TriggerRule triggerRule,
        Role role,
        Map<String, Object> expand,
        @Nullable String mapIndexTemplate,
        Map<String, Object> params,
        Retry retry,
        @Nullable Duration executionTimeout,
        @Nullable Sensing sensing,
        Capacity capacity,
        Past past,
        Push push,
        @Nullable Instant startDate,
        @Nullable Instant endDate,
        @Nullable Duration sla,
        List<String> outlets,
        Map<Alert.Kind, List<Call>> callbacks,
        String owner,
        @Nullable String doc) {

    /** What the engine must know of the operator without loading it. */
    public enum Kind {
        PLAIN,
        SENSOR,
        EXTERNAL_JOB,
        /** May skip the tasks directly below it. */
        BRANCH,
        /** May skip every task below it. */
        SHORT_CIRCUIT
    }

    /** Setup and teardown, as in Airflow. */
    public enum Role {
        WORK,
        SETUP,
        /** Its state does not count towards the run's. */
        TEARDOWN,
        /** A teardown with {@code on_failure_fail_dagrun}. */
        VITAL_TEARDOWN;

        public boolean isTeardown() {
            return this == TEARDOWN || this == VITAL_TEARDOWN;
        }
    }

    /** What the task needs of the DAG's previous run. */
    public enum Past {
        NOTHING,
        /** {@code depends_on_past}. */
        ITSELF,
        /** {@code wait_for_downstream}. */
        ITSELF_AND_DOWNSTREAM
    }

    /** What becomes of the operator's result. */
    public enum Push {
        /** {@code do_xcom_push: false}. */
        NOTHING,
        RESULT,
        /** {@code multiple_outputs}. */
        RESULT_AND_ENTRIES
    }

    /** The retry settings. A {@code backoff} of 1 keeps the delay fixed; {@code retry_exponential_backoff: true} is 2. */
    public record Retry(
            int retries,
            Duration delay,
            double backoff,
            @Nullable Duration maxDelay) {}

    /**
     * The arguments that all sensors share.
     *
     * @param pokeMode whether {@code execution_timeout} covers the waits between checks as well
     */
    public record Sensing(
            Duration pokeInterval,
            Duration timeout,
            boolean pokeMode,
            boolean softFail,
            boolean silentFail,
            boolean neverFail,
            boolean exponentialBackoff,
            @Nullable Duration maxWait) {}

    /**
     * The limits that the task runs under.
     *
     * @param priority with {@code weight_rule} already applied; the higher goes first
     */
    public record Capacity(
            @Nullable String pool,
            int poolSlots,
            int priority,
            @Nullable Integer maxPerDag,
            @Nullable Integer maxPerRun) {}
}
