package io.idlewind.operators.python;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonOperatorTest {
    @TempDir
    Path bundle;

    @Test
    void aFunctionGetsWhatItDeclares() {
        Map<String, TestDag.Task> tasks = dag("""
                import functools

                def declared(first, /, second, ds, *, ts_nodash, params, templates_dict, unknown="default"):
                    return [first, second, ds, ts_nodash, params, templates_dict, unknown]

                def everything(ds, **context):
                    run, ti = context["dag_run"], context["ti"]
                    return [ds, context["own"], context["yesterday_ds"], run.conf, ti.task_id, ti.try_number]

                @functools.wraps(declared)
                def wrapped(*args, **kwargs):
                    return sorted(kwargs)

                async def later(run_id):
                    return run_id
                """).conf("n", 1).run("""
                declared:
                  operator: PythonOperator
                  python_callable: jobs.declared
                  op_args: [한글]
                  op_kwargs: {second: 2, surplus: 3}
                  templates_dict: {a: b}
                  provide_context: true
                everything: {operator: PythonOperator, python_callable: jobs.everything, op_args: [mine], op_kwargs: {own: 5}}
                wrapped: {operator: PythonOperator, python_callable: jobs.wrapped, op_args: [1, 2]}
                later: {operator: PythonOperator, python_callable: 'jobs.py:later'}
                """);

        assertThat(tasks.get("declared").result())
                .hasToString("[한글, 2, 2024-03-15, 20240315T063000, {n=1}, {a=b}, default]");
        assertThat(tasks.get("everything").result()).hasToString("[mine, 5, 2024-03-14, {n=1}, everything, 1]");
        assertThat(tasks.get("wrapped").result()).hasToString("[ds, params, templates_dict, ts_nodash]");
        assertThat(tasks.get("later").result()).isEqualTo("manual");
    }

    @Test
    void valuesPassBetweenTasksWithTheirTypes() {
        Map<String, TestDag.Task> tasks = dag("""
                import dataclasses, datetime, decimal

                @dataclasses.dataclass
                class Row:
                    id: int

                def give(ti, logical_date, day):
                    ti.xcom_push(key="times", value=(logical_date, day, datetime.timedelta(seconds=1.5)))
                    return [{2, 1}, decimal.Decimal("19.99"), Row(7), {1: None}, 10**30, "\\0\\n😀" * 100_000]

                def take(ti):
                    time, day, span = ti.xcom_pull(task_ids="give", key="times")
                    *values, text = ti.xcom_pull("give")
                    missing = ti.xcom_pull("give", key="absent", default=ti)
                    return f"{time + span} {day.year} {values} {text == (chr(0) + chr(10) + '😀') * 100_000} {missing is ti}"
                """).run("""
                give: {operator: PythonOperator, python_callable: jobs.give, op_kwargs: {day: 2023-01-02}}
                take: {operator: PythonOperator, python_callable: jobs.take, dependencies: [give]}
                """);

        assertThat(tasks.get("take").result())
                .isEqualTo("2024-03-15 06:30:01.500000+00:00 2023 [[1, 2], 19.99, {'id': 7}, {'1': None}, 1"
                        + "0".repeat(30) + "] True True");
    }

    @Test
    void whatIsNotJsonFailsOnlyIfItIsStored() {
        Map<String, TestDag.Task> tasks = dag("").run("""
                nan: {operator: PythonOperator, python_callable: "lambda: [float('nan')]"}
                object: {operator: PythonOperator, python_callable: 'lambda: object()'}
                digits: {operator: PythonOperator, python_callable: 'lambda: decimal.Decimal(1) / 3'}
                muted: {operator: PythonOperator, python_callable: 'lambda: object()', do_xcom_push: false}
                tested: {operator: ShortCircuitOperator, python_callable: "lambda: re.match('a', 'a')"}
                """);

        assertThat(tasks.get("nan").failure()).startsWith("XCom cannot hold nan");
        assertThat(tasks.get("object").failure()).startsWith("XCom cannot hold a value of type object");
        assertThat(tasks.get("digits").failure()).contains("Decimal");
        assertThat(tasks.get("muted").result()).isNull();
        assertThat(tasks.get("tested").result()).isEqualTo(true);
    }

    @Test
    void outputAndTheUsersFramesGoToTheLog() {
        TestDag.Task task = call("""
                import logging, os

                def job():
                    print("printed 한글")
                    os.system("echo from a child")
                    logging.getLogger(__name__).info("logged")
                    raise ValueError("no rows")
                """);

        assertThat(task.failure()).isEqualTo("ValueError: no rows");
        assertThat(task.log())
                .contains("printed 한글\nfrom a child\nINFO - logged\nTraceback", "jobs.py\", line 7, in job")
                .doesNotContain("_idlewind", "run_task");
    }

    @Test
    void airflowsImportsWork() {
        TestDag.Task task = dag("""
                from airflow.exceptions import AirflowNotFoundException
                from airflow.hooks.base import BaseHook
                from airflow.models import Variable as Old
                from airflow.operators.python import get_current_context
                from airflow.sdk import Connection, Variable
                from concurrent.futures import ThreadPoolExecutor

                def job():
                    db = BaseHook.get_connection("db")
                    print(db.password, db.get_uri(), Variable.get("api_key"))
                    try:
                        Connection.get("absent")
                    except AirflowNotFoundException:
                        limits = ThreadPoolExecutor().map(lambda _: Variable.get("limits", deserialize_json=True), range(20))
                        return [sum(each["rows"] for each in limits), Old.get("absent", default_var=None),
                                db.port, db.extra_dejson, get_current_context()["ds"]]
                """)
                .variable("limits", "{\"rows\": 2}")
                .variable("api_key", "key-1234")
                .connection("db", "postgres://etl:p%40ssword@db:5432/shop?sslmode=require")
                .runTask("operator: PythonOperator\npython_callable: jobs.job");

        assertThat(task.result()).hasToString("[40, null, 5432, {sslmode=require}, 2024-03-15]");
        assertThat(task.log()).contains("*** postgres://etl:***@db:5432/shop?sslmode=require ***");
    }

    @Test
    void anInstalledAirflowLoadsButAsksTheWorker() {
        TestDag.Task task = dag("""
                def job():
                    import airflow.other
                    return airflow.other.stage()
                """)
                .file("airflow/__init__.py", "")
                .file("airflow/models/__init__.py", "")
                .file("airflow/models/variable.py", "class Variable:\n    def get(key): raise OSError('no database')")
                .file(
                        "airflow/other.py",
                        "from airflow.models.variable import Variable\ndef stage(): return Variable.get('stage')")
                .variable("stage", "dev")
                .runTask("operator: PythonOperator\npython_callable: jobs.job");

        assertThat(task.result()).isEqualTo("dev");
    }

    @Test
    void howAFunctionEndsDecidesTheState() {
        Map<String, TestDag.Task> tasks = dag("""
                from airflow import exceptions

                def throw(name):
                    raise getattr(exceptions, name)("why")
                """).run("""
                skip: {operator: PythonOperator, python_callable: jobs.throw, op_args: [AirflowSkipException]}
                final: {operator: PythonOperator, python_callable: jobs.throw, op_args: [AirflowFailException], retries: 1}
                again: {operator: PythonOperator, python_callable: jobs.throw, op_args: [AirflowException], retries: 1}
                exits: {operator: PythonOperator, python_callable: 'lambda: sys.exit(3)'}
                vanishes: {operator: PythonOperator, python_callable: 'lambda: os._exit(0)'}
                absent: {operator: PythonOperator, python_callable: nowhere.job}
                slow: {operator: PythonOperator, python_callable: 'lambda: time.sleep(300)', execution_timeout: 1}
                """);

        assertThat(tasks.get("skip").state()).isEqualTo(TaskState.SKIPPED);
        assertThat(tasks.get("final").failure()).isEqualTo("AirflowFailException: why");
        assertThat(tasks.get("final").tries()).isEqualTo(1);
        assertThat(tasks.get("again").tries()).isEqualTo(2);
        assertThat(tasks.get("exits").failure()).isEqualTo("SystemExit: 3");
        assertThat(tasks.get("vanishes").failure()).contains("Python exited with status 0 before");
        assertThat(tasks.get("absent").failure()).startsWith("cannot find nowhere.job");
        assertThat(tasks.get("slow").failure()).contains("execution_timeout");
    }

    /** The expected values are pendulum's. */
    @Test
    void datesAnswerPendulumsCommonCalls() {
        assertThat(call("""
                def job(logical_date):
                    york = logical_date.subtract(days=6).in_timezone("America/New_York")
                    return [str(each) for each in (
                        logical_date.set(day=31).subtract(months=1).to_date_string(),
                        logical_date.start_of("week").to_iso8601_string(),
                        logical_date.end_of("month"),
                        logical_date.date().subtract(days=15),
                        logical_date.format("YYYY/M/DD [at] HH:mm Z"),
                        york.add(hours=26),
                        york.add(days=2),
                    )]
                """).result())
                .isEqualTo(List.of(
                        "2024-02-29",
                        "2024-03-11T00:00:00Z",
                        "2024-03-31 23:59:59.999999+00:00",
                        "2024-02-29",
                        "2024/3/15 at 06:30 +00:00",
                        "2024-03-10 04:30:00-04:00",
                        "2024-03-11 01:30:00-04:00"));
    }

    @Test
    void branchesShortCircuitsAndSensors() {
        Map<String, TestDag.Task> tasks = dag("""
                from airflow.sensors.base import PokeReturnValue

                def poke(task_reschedule_count):
                    return PokeReturnValue(task_reschedule_count == 1, xcom_value="found")
                """).run("""
                branch: {operator: BranchPythonOperator, python_callable: "lambda: {'a'}"}
                a: {operator: ShortCircuitOperator, python_callable: 'lambda: []', dependencies: [branch]}
                b: {operator: EmptyOperator, dependencies: [branch]}
                below: {operator: EmptyOperator, dependencies: [a], trigger_rule: all_done}
                wrong: {operator: BranchPythonOperator, python_callable: 'lambda: 7'}
                sensor: {operator: PythonSensor, python_callable: jobs.poke, mode: reschedule}
                """);

        assertThat(Stream.of("a", "b", "below").map(id -> tasks.get(id).state()))
                .containsExactly(TaskState.SUCCESS, TaskState.SKIPPED, TaskState.SKIPPED);
        assertThat(tasks.get("wrong").failure()).contains("must return a task id");
        assertThat(tasks.get("sensor").result()).isEqualTo("found");
    }

    @Test
    void aDecoratedFunctionThatPromisesADictPushesItsEntries() {
        Map<String, TestDag.Task> tasks = dag("""
                from __future__ import annotations
                from typing import Dict

                def promised() -> Dict[str, int]: return {"x": 1}
                def maybe() -> dict[str, int] | None: return {"x": 1}
                """).run("""
                promised: {decorator: airflow.sdk.task, python_callable: jobs.promised}
                maybe: {decorator: airflow.sdk.task, python_callable: jobs.maybe}
                plain: {operator: PythonOperator, python_callable: jobs.promised}
                muted: {decorator: airflow.sdk.task, python_callable: jobs.promised, do_xcom_push: false}
                """);

        assertThat(tasks.get("promised").xcom()).containsOnlyKeys("x", "return_value");
        assertThat(tasks.get("maybe").xcom()).containsOnlyKeys("return_value");
        assertThat(tasks.get("plain").xcom()).containsOnlyKeys("return_value");
        assertThat(tasks.get("muted").xcom()).isEmpty();
    }

    @Test
    void theUsersFolderIsLeftAsItIsAndDoesNotHideTheStandardLibrary() {
        TestDag.Task task = dag("import email.utils\ndef job(): return email.utils.quote('a')")
                .file("email.py", "")
                .runTask("operator: PythonOperator\npython_callable: jobs.job");

        assertThat(task.result()).isEqualTo("a");
        assertThat(bundle.toFile().list()).containsExactlyInAnyOrder("dag.yaml", "email.py", "jobs.py");
    }

    @Test
    void aCallbackGetsTheContextAndTheCause(@TempDir Path outside) {
        dag("""
                def alert(context, file):
                    with open(file, "w") as out:
                        print(context["ti"].task_id, context["ti"].state, context["exception"], file=out)
                """).runTask("""
                operator: BashOperator
                bash_command: exit 3
                on_failure_callback: {callback: jobs.alert, file: '%s'}
                """.formatted(outside.resolve("alert")));

        assertThat(outside.resolve("alert")).hasContent("only failed the command exited with status 3");
    }

    private TestDag dag(String jobs) {
        return new TestDag(bundle).file("jobs.py", jobs);
    }

    private TestDag.Task call(String jobs) {
        return dag(jobs).runTask("operator: PythonOperator\npython_callable: jobs.job");
    }
}
