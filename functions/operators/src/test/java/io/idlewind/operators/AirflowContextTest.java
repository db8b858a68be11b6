package io.idlewind.operators;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of Airflow's context that take the engine, a template and an operator together. */
class AirflowContextTest {
    @TempDir
    Path bundle;

    @Test
    void namesMappedInstances() {
        Map<String, TestDag.Task> tasks =
                new TestDag(bundle).file("jobs.py", """
                from airflow.sdk import get_current_context

                def work(name):
                    get_current_context()["first"] = name.split()[0]
                    if name == "Bad Egg":
                        raise ValueError(name)
                    return name
                """).run("""
                names: {operator: PythonOperator, python_callable: "lambda: [{'x': '{{ 1 }}'}]"}
                by_argument:
                  operator: PythonOperator
                  python_callable: "lambda x: x"
                  map_index_template: "{{ task.op_kwargs['x'] }}"
                  expand: {op_kwargs: [{x: "day {{ ds }}"}]}
                by_xcom:
                  operator: PythonOperator
                  python_callable: "lambda x: x"
                  map_index_template: "{{ task.op_kwargs.x }}"
                  expand: {op_kwargs: names.output}
                by_function:
                  decorator: airflow.sdk.task
                  python_callable: jobs.work
                  map_index_template: "{{ first }}"
                  expand: {name: [Lucy Black, Bad Egg]}
                nameless:
                  operator: BashOperator
                  map_index_template: "{{ nobody }}"
                  expand: {bash_command: [echo done]}
                """);

        assertThat(tasks.get("by_argument[0]").label()).isEqualTo("day 2024-03-15");
        assertThat(tasks.get("by_xcom[0]").label()).isEqualTo("{{ 1 }}");
        assertThat(tasks.get("by_function[0]").label()).isEqualTo("Lucy");
        assertThat(tasks.get("by_function[1]").label()).isEqualTo("Bad");
        assertThat(tasks.get("by_function[1]").failure()).contains("ValueError");
        assertThat(tasks.get("nameless[0]").result()).isEqualTo("done");
        assertThat(tasks.get("nameless[0]").log()).containsOnlyOnce("map_index_template gives no name");
    }

    @Test
    void givesTheDatesOfTheLastSuccess() throws IOException {
        try (DeployedDags dags = new DeployedDags(bundle, "2024-03-20", """
                etl:
                  tasks:
                    template:
                      operator: BashOperator
                      bash_command: "test {{ ds }} != 2024-03-02 && echo {{ prev_data_interval_end_success }}"
                    function:
                      operator: PythonOperator
                      python_callable: "lambda **context: str(context['prev_data_interval_start_success'])"
                """)) {
            Run first = dags.run("etl", "2024-03-01");
            dags.run("etl", "2024-03-02");
            dags.run("etl", "2024-03-09");
            Run third = dags.run("etl", "2024-03-03");

            for (String id : new String[] {"template", "function"}) {
                assertThat(xcom(dags, first, id)).containsValue("None");
                assertThat(xcom(dags, third, id)).containsValue("2024-03-01 00:00:00+00:00");
            }
        }
    }

    private static Map<String, Object> xcom(DeployedDags dags, Run run, String taskId) {
        return dags.runtime().engine().inspector().xcom(dags.task(run, taskId).attempt());
    }

    @Test
    void writesAConnectionsUriAndKeepsItsSecretsOutOfTheLog() {
        Map<String, TestDag.Task> tasks =
                new TestDag(bundle).connection("db", """
                        {"conn_type": "postgres", "host": "db", "port": 5432, "schema": "shop", "login": "etl",
                         "password": "made up/7431", "extra": {"sslmode": "require", "api_key": "made up*9002"}}""").run("""
                        same:
                          operator: PythonOperator
                          python_callable: "lambda uri, conn: [uri == conn.db.get_uri(), uri.partition('@')[2][:28]]"
                          op_args: ["{{ conn.db.get_uri() }}"]
                        shown: {operator: BashOperator, bash_command: "echo '{{ conn.db.get_uri() }}'; echo"}
                        """);

        assertThat(tasks.get("same").result()).hasToString("[true, db:5432/shop?sslmode=require]");
        assertThat(tasks.get("shown").log()).contains("postgres://etl:").doesNotContain("7431", "9002");
    }

    @Test
    void keepsTypesLogsResultsWhenAskedAndExplainsWhatIsMissing() {
        Map<String, TestDag.Task> tasks = new TestDag(bundle).run("""
                when: {operator: PythonOperator, python_callable: "lambda logical_date: logical_date"}
                year: {operator: BashOperator, bash_command: "echo {{ ti.xcom_pull('when').year }}", dependencies: [when]}
                loud:
                  operator: PythonOperator
                  python_callable: "lambda: {'rows': 42, 'token': 'made-up-7431'}"
                  show_return_value_in_logs: true
                events: {operator: BashOperator, bash_command: "echo {{ triggering_asset_events }}"}
                events_in_python: {operator: PythonOperator, python_callable: "lambda inlet_events: inlet_events[0]"}
                """);

        assertThat(tasks.get("year").result()).isEqualTo("2024");
        assertThat(tasks.get("when").log()).doesNotContain("Returned");
        assertThat(tasks.get("loud").log()).contains("Returned value", "42").doesNotContain("7431");
        assertThat(tasks.get("events").failure()).contains("TriggerDagRunOperator");
        assertThat(tasks.get("events_in_python").failure()).contains("TriggerDagRunOperator");
    }

    @Test
    void runsWhatOlderCallablesCommonlyUse() {
        TestDag.Task task = new TestDag(bundle)
                .file("q.sql", "select '{{ ds }}'")
                .file("jobs.py", """
                from airflow.utils.state import State

                def report(ti, templates_dict):
                    return [ti.state == State.RUNNING, ti.log_url, templates_dict["url"], templates_dict["query"]]
                """)
                .runTask("""
                operator: PythonOperator
                python_callable: jobs.report
                templates_dict: {query: q.sql, url: "{{ ti.log_url }}"}
                templates_exts: [.sql]
                """);

        String logs = "idlewind logs test manual only";
        assertThat(task.result()).isEqualTo(List.of(true, logs, logs, "select '2024-03-15'"));
    }

    @Test
    void refusesAResultPastTheLimitBeforeTheWorkerHoldsIt() {
        TestDag.Task task =
                new TestDag(bundle).file("jobs.py", """
                import sys

                def big():
                    sys.modules["_idlewind.channel"]._LARGEST = 1000
                    return "x" * 1000
                """).runTask("operator: PythonOperator\npython_callable: jobs.big");

        assertThat(task.failure()).contains("limit of 256 MB");
    }

    @Test
    void givesEachDatabasesOperatorItsOwnConnection() {
        Map<String, TestDag.Task> tasks = new TestDag(bundle)
                .connection("sqlite_default", "sqlite:///" + bundle.resolve("test.db"))
                .keys("default_args: {postgres_conn_id: shop, mysql_conn_id: blog}")
                .run("""
                        lite: {operator: SqliteOperator, sql: select 1}
                        my: {operator: MySqlOperator, sql: select 1}
                        pg: {operator: airflow.providers.postgres.operators.postgres.PostgresOperator, sql: select 1}
                        """);

        assertThat(tasks.get("lite").result()).hasToString("[[1]]");
        assertThat(tasks.get("my").failure()).contains("no connection 'blog'");
        assertThat(tasks.get("pg").failure()).contains("no connection 'shop'");
    }
}
