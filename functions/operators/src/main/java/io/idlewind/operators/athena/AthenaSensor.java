package io.idlewind.operators.athena;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Waits until an Athena query has succeeded, and fails if it fails or is cancelled.")
public record AthenaSensor(
        @Doc("The query's execution id.") @Templated String queryExecutionId,

        @Doc("The time between checks, in place of poke_interval.") @Nullable
        Duration sleepTime,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        Outcome<Object> outcome = progress(task, this, queryExecutionId).sensed(task);
        return outcome instanceof Outcome.Waiting && sleepTime != null ? Outcome.checkAgainIn(sleepTime) : outcome;
    }

    static Progress progress(TaskContext task, AwsOperator operator, String id) {
        JsonNode query = Service.ATHENA
                .open(task, operator)
                .call("GetQueryExecution", Args.of("QueryExecutionId", id))
                .path("QueryExecution");
        return Progress.of(
                "Athena query " + id,
                query,
                "/Status/State",
                "/Status/StateChangeReason",
                Set.of("SUCCEEDED"),
                Set.of("FAILED", "CANCELLED"));
    }
}
