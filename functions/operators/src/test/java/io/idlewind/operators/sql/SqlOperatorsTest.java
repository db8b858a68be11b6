package io.idlewind.operators.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.Outcome;
import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

public class SqlOperatorsTest {
    @TempDir
    Path folder;

    @TempDir
    Path data;

    @ParameterizedTest
    @EnumSource
    void runsScriptsWithParametersInOneTransaction(Server server) {
        Map<String, TestDag.Task> tasks = dag(server)
                .file("make.sql", "CREATE TABLE script_test (id INT, name TEXT, d DATE);\r\n-- it's made\r\n")
                .run("""
                make: {operator: PostgresOperator, postgres_conn_id: db, sql: ["DROP TABLE IF EXISTS script_test", make.sql]}
                fill:
                  operator: SQLExecuteQueryOperator
                  conn_id: db
                  sql: INSERT INTO script_test VALUES (%(id)s, %(name)s, '2024-03-15'); SELECT * FROM script_test WHERE id IN %(ids)s
                  parameters: {id: 1, name: 'it''s \\ 100%%', ids: [1, 2]}
                  dependencies: [make]
                broken: {operator: SQLExecuteQueryOperator, conn_id: db, sql: "DELETE FROM script_test; SELECT nothing", dependencies: [fill]}
                after:
                  operator: SQLExecuteQueryOperator
                  conn_id: db
                  sql: SELECT COUNT(*) FROM script_test; DROP TABLE script_test
                  split_statements: true
                  return_last: false
                  trigger_rule: all_done
                  dependencies: [broken]
                """);

        assertThat(tasks.get("make").result()).isEqualTo(Arrays.asList(null, null));
        assertThat(tasks.get("fill").result()).isEqualTo(List.of(List.of(1, "it's \\ 100%%", "2024-03-15")));
        assertThat(tasks.get("broken").failure()).contains("connection 'db'", "nothing");
        assertThat(tasks.get("after").result()).isEqualTo(Arrays.asList(List.of(List.of(1)), null));
    }

    @ParameterizedTest
    @EnumSource
    void aTimeoutCancelsTheQuery(Server server) {
        String endless = switch (server) {
            case POSTGRES -> "SELECT pg_sleep(600)";
            case MARIADB -> "SELECT SLEEP(600)";
            case SQLITE -> "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n";
        };
        TestDag.Task task = dag(server)
                .runTask("operator: SQLExecuteQueryOperator\nconn_id: db\nexecution_timeout_secs: 1\nsql: " + endless);
        assertThat(task.failure()).containsIgnoringCase("time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SUCCESS | SQLCheckOperator          | sql: 'SELECT COUNT(*), 1 FROM t'
            FAILED  | SQLCheckOperator          | sql: 'SELECT 1, NULL'
            FAILED  | SQLCheckOperator          | sql: 'SELECT 1 WHERE 0'
            SUCCESS | SQLValueCheckOperator     | sql: 'SELECT -95', pass_value: -100, tolerance: 0.05
            FAILED  | SQLValueCheckOperator     | sql: 'SELECT 94', pass_value: 100, tolerance: 0.05
            SUCCESS | SQLThresholdCheckOperator | sql: 'SELECT 30', min_threshold: 1, max_threshold: 'SELECT MAX(n) FROM t'
            FAILED  | SQLThresholdCheckOperator | sql: 'SELECT 31', min_threshold: 1, max_threshold: 'SELECT MAX(n) FROM t'
            SUCCESS | SQLIntervalCheckOperator  | table: t, metrics_thresholds: {SUM(n): 3.1}
            FAILED  | SQLIntervalCheckOperator  | table: t, metrics_thresholds: {SUM(n): 3}
            SUCCESS | SQLColumnCheckOperator    | table: t, column_mapping: {n: {null_check: {equal_to: 1}, min: {geq_to: 30, partition_clause: n > 10}}}
            FAILED  | SQLColumnCheckOperator    | table: t, column_mapping: {ds: {unique_check: {equal_to: 0}}}
            SUCCESS | SQLTableCheckOperator     | table: t, checks: {some: {check_statement: COUNT(*) = 3}}
            FAILED  | SQLTableCheckOperator     | table: t, checks: {each: {check_statement: n > 10}}
            SUCCESS | SqlSensor                 | sql: 'SELECT 3', success_check_lambda: 'lambda n: n == 3'
            FAILED  | SqlSensor                 | sql: 'SELECT 3', failure_check_lambda: 'lambda n: n == 3'
            FAILED  | SqlSensor                 | sql: 'SELECT 0', timeout: 100
            SKIPPED | SqlSensor                 | sql: 'SELECT 1', selector: 'java:io.idlewind.operators.sql.SqlOperatorsTest.skip'
            """)
    void checksJudgeATable(TaskState expected, String operator, String arguments) {
        try (SqlSession sql = new SqlSession(Server.SQLITE.connector(data))) {
            sql.run(
                    "CREATE TABLE t AS SELECT '2024-03-08' ds, 10 n UNION SELECT '2024-03-15', 30 UNION SELECT '2024-03-15', NULL");
        }
        TestDag.Task task = dag(Server.SQLITE).runTask("{conn_id: db, operator: " + operator + ", " + arguments + "}");

        assertThat(task.state()).as(task.log()).isEqualTo(expected);
        assertThat(task.log()).doesNotContain("SQL failed", "Exception");
    }

    public static Outcome<Void> skip(List<Object> row) {
        return Outcome.skipped("nothing to load in " + row);
    }

    @Test
    void branchesOnAQuery() {
        Map<String, TestDag.Task> tasks = dag(Server.SQLITE).run("""
                pick: {operator: BranchSQLOperator, conn_id: db, sql: "SELECT 'No'", follow_task_ids_if_true: a, follow_task_ids_if_false: b}
                a: {operator: EmptyOperator, dependencies: [pick]}
                b: {operator: EmptyOperator, dependencies: [pick]}
                """);
        assertThat(List.of(tasks.get("a").state(), tasks.get("b").state()))
                .containsExactly(TaskState.SKIPPED, TaskState.SUCCESS);
    }

    @ParameterizedTest
    @EnumSource
    void confStaysData(Server server) {
        String name = "x\\'; DROP TABLE t; --";
        TestDag dag = dag(server).conf("name", name).conf("n", 2);
        String task = "operator: SQLExecuteQueryOperator\nconn_id: db\nsql: ";

        assertThat(dag.runTask(task + "SELECT '{{ dag_run.conf.name }}', {{ dag_run.conf.n }}")
                        .result())
                .isEqualTo(List.of(List.of(name, 2)));
        assertThat(dag.runTask(task + "SELECT {{ dag_run.conf.name }}").failure())
                .contains("outside quotes");
    }

    private TestDag dag(Server server) {
        return new TestDag(folder).connection("db", server.uri(data));
    }
}
