package io.idlewind.operators.athena;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import io.idlewind.operators.sql.Dialect;
import io.idlewind.operators.sql.SqlText;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Runs a query on Athena. Its result is the query's execution id.")
@Aliases("AWSAthenaOperator")
public record AthenaOperator(
        @Doc("The query, or a .sql file.") @Templated(files = ".sql")
        Code query,

        @Doc("The database of tables that the query does not qualify.") @Templated @Nullable
        String database,

        @Doc("The catalog, if not AwsDataCatalog.") @Templated @Nullable
        String catalog,

        @Doc("The s3:// URL for the results, unless the workgroup sets it.") @Templated @Nullable
        String outputLocation,

        @Doc("The workgroup.") @Templated @Default("primary")
        String workgroup,

        @Doc("Your own idempotency token. A retry then finds the same query, even one that failed.")
        @Templated
        @Nullable
        String clientRequestToken,

        @Doc("StartQueryExecution's QueryExecutionContext.") @Templated @Default("{}")
        Map<String, Object> queryExecutionContext,

        @Doc("StartQueryExecution's ResultConfiguration.") @Templated @Default("{}")
        Map<String, Object> resultConfiguration,

        @Doc("Whether to put the query in the log.") @Default("true")
        boolean logQuery,

        @Doc(Polling.DELAY) @Nullable Duration sleepTime,

        @Doc(Polling.ATTEMPTS) @Aliases("max_tries") @Nullable
        Integer maxPollingAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    @Override
    public String submit(TaskContext task, String token) {
        String sql = SqlText.quote(query, Dialect.ATHENA);
        if (logQuery) {
            task.log().info(sql);
        }
        return athena(task)
                .call(
                        "StartQueryExecution",
                        Args.of("QueryString", sql)
                                .and("ClientRequestToken", requireNonNullElse(clientRequestToken, token))
                                .and(
                                        "QueryExecutionContext",
                                        Args.of("Catalog", "AwsDataCatalog")
                                                .overriddenBy(queryExecutionContext)
                                                .and("Catalog", catalog)
                                                .and("Database", database))
                                .and(
                                        "ResultConfiguration",
                                        Args.of(resultConfiguration).and("OutputLocation", outputLocation))
                                .and("WorkGroup", workgroup))
                .path("QueryExecutionId")
                .asText();
    }

    @Override
    public String link(TaskContext task, String id) {
        return athena(task).console("athena/home#/query-editor/history/" + id);
    }

    @Override
    public Polling polling() {
        return new Polling(true, sleepTime, maxPollingAttempts, 30);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        return AthenaSensor.progress(task, this, id);
    }

    @Override
    public Outcome<Object> ended(TaskContext task, String id, Progress progress) {
        if (progress.succeeded()) {
            task.log()
                    .info("It scanned "
                            + progress.description()
                                    .at("/Statistics/DataScannedInBytes")
                                    .asLong() + " bytes");
        }
        return progress.outcome(id);
    }

    @Override
    public void halt(TaskContext task, String id) {
        athena(task).call("StopQueryExecution", Args.of("QueryExecutionId", id));
    }

    private AwsApi athena(TaskContext task) {
        return Service.ATHENA.open(task, this);
    }
}
