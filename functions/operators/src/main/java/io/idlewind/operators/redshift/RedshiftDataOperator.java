package io.idlewind.operators.redshift;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.http.JsonValues;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import io.idlewind.operators.sql.Dialect;
import io.idlewind.operators.sql.SqlText;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Runs SQL through the Redshift Data API. Its result is the list of the statements' ids, or of their rows.")
public record RedshiftDataOperator(
        @Doc("A statement or .sql file, or a list of them to run in one transaction.") @Templated(files = ".sql")
        List<Code> sql,

        @Doc("The database, unless session_id is given.") @Templated @Nullable
        String database,

        @Doc("A provisioned cluster.") @Templated @Nullable String clusterIdentifier,
        @Doc("A serverless workgroup.") @Templated @Nullable String workgroupName,

        @Doc("The user, for temporary credentials on a cluster.") @Templated @Nullable
        String dbUser,

        @Doc("The secret that holds the user and password.") @Templated @Nullable
        String secretArn,

        @Doc("A name and value for each :name in the SQL.") @Templated @Nullable
        List<Map<String, Object>> parameters,

        @Doc("The statement's name.") @Templated @Nullable String statementName,

        @Doc("Whether Redshift sends an event when it ends.") @Default("false")
        boolean withEvent,

        @Doc("Whether to return each statement's ColumnMetadata and Records.") @Default("false")
        boolean returnSqlResult,

        @Doc("A session to run in, from an earlier task's XCom session_id.") @Templated @Nullable
        String sessionId,

        @Doc("How many seconds to keep the session afterwards.") @Nullable
        Integer sessionKeepAliveSeconds,

        @Doc("Whether to cancel the statement on a cancel or timeout.") @Default("true")
        boolean cancelOnKill,

        @Doc(Polling.WAIT) @Aliases("await_result") @Default("true") @Templated
        boolean waitForCompletion,

        @Doc(Polling.DELAY) @Nullable Duration pollInterval,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    public RedshiftDataOperator {
        if (sql.isEmpty()) {
            throw new IllegalArgumentException("sql is empty; give it a statement");
        }
        if (Stream.of(clusterIdentifier, workgroupName, sessionId)
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw new IllegalArgumentException("give exactly one of cluster_identifier, workgroup_name and session_id");
        }
        if (returnSqlResult && !waitForCompletion) {
            throw new IllegalArgumentException("return_sql_result needs wait_for_completion");
        }
    }

    @Override
    public String submit(TaskContext task, String token) {
        List<String> statements =
                sql.stream().map(code -> SqlText.quote(code, Dialect.REDSHIFT)).toList();
        statements.forEach(task.log()::info);
        Args request = Args.of("ClientToken", token)
                .and("Database", database)
                .and("ClusterIdentifier", clusterIdentifier)
                .and("WorkgroupName", workgroupName)
                .and("DbUser", dbUser)
                .and("SecretArn", secretArn)
                .and("Parameters", parameters)
                .and("StatementName", requireNonNullElse(statementName, token))
                .and("WithEvent", withEvent)
                .and("SessionId", sessionId)
                .and("SessionKeepAliveSeconds", sessionKeepAliveSeconds);
        JsonNode reply = statements.size() == 1
                ? redshift(task).call("ExecuteStatement", request.and("Sql", statements.getFirst()))
                : redshift(task).call("BatchExecuteStatement", request.and("Sqls", statements));
        return reply.path("Id").asText();
    }

    /** Without a status only finished statements are listed. One with the user's own name is left to the client token. */
    @Override
    public Optional<String> search(TaskContext task, String token) {
        return redshift(task)
                .list("ListStatements", Args.of("StatementName", token).and("Status", "ALL"), "NextToken", "Statements")
                .map(statement -> statement.path("Id").asText())
                .findFirst();
    }

    @Override
    public String link(TaskContext task, String id) {
        return redshift(task)
                .console(
                        workgroupName != null
                                ? "redshiftv2/home#serverless-query-and-database-monitoring"
                                : "redshiftv2/home#queries");
    }

    @Override
    public Polling polling() {
        return new Polling(waitForCompletion, pollInterval, null, 10);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        JsonNode statement = redshift(task).call("DescribeStatement", Args.of("Id", id));
        return Progress.of(
                "Redshift statement " + id,
                statement,
                "/Status",
                "/Error",
                Set.of("FINISHED"),
                Set.of("FAILED", "ABORTED"));
    }

    @Override
    public Outcome<Object> started(TaskContext task, String id) {
        return Outcome.success(results(task, progress(task, id).description()));
    }

    @Override
    public Outcome<Object> ended(TaskContext task, String id, Progress progress) {
        return progress.outcome(progress.succeeded() ? results(task, progress.description()) : null);
    }

    @Override
    public void stop(TaskContext task, String id) {
        if (cancelOnKill) {
            AwsJob.super.stop(task, id);
        }
    }

    @Override
    public void halt(TaskContext task, String id) {
        redshift(task).call("CancelStatement", Args.of("Id", id));
    }

    private List<JsonNode> results(TaskContext task, JsonNode statement) {
        if (statement.has("SessionId")) {
            task.xcom().push("session_id", statement.path("SessionId").asText());
        }
        JsonNode parts = statement.path("SubStatements");
        return (parts.isEmpty() ? Stream.of(statement) : parts.valueStream())
                .map(part -> returnSqlResult ? rows(task, part) : part.path("Id"))
                .toList();
    }

    /** Every page as one. Asking for the rows of a statement that has none is an error. */
    private JsonNode rows(TaskContext task, JsonNode statement) {
        ObjectNode result = JsonValues.MAPPER.createObjectNode();
        ArrayNode records = result.putArray("Records");
        if (statement.path("HasResultSet").asBoolean()) {
            redshift(task)
                    .pages(
                            "GetStatementResult",
                            Args.of("Id", statement.path("Id").asText()),
                            "NextToken")
                    .forEach(page -> {
                        page.path("Records").forEach(records::add);
                        if (page.has("ColumnMetadata")) {
                            result.putIfAbsent("ColumnMetadata", page.path("ColumnMetadata"));
                        }
                    });
        }
        return result.put("TotalNumRows", records.size());
    }

    private AwsApi redshift(TaskContext task) {
        return Service.REDSHIFT_DATA.open(task, this);
    }
}
