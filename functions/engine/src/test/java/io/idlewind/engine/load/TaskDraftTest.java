package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.idlewind.api.Alert;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.definition.TaskDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskDraftTest extends LoaderFixture {
    @BeforeEach
    void writeFunctions() {
        write(
                "lib/jobs.py",
                "def load(rows: dict[str, int], start_date=None):\n    pass\n\ndef tell(context):\n    pass\n");
    }

    @Test
    void hasAirflowsDefaults() {
        TaskDefinition sensor =
                task("operator: PythonSensor, python_callable: lib.jobs.load, pool: default_pool, deferrable: true");

        assertThat(sensor.kind()).isEqualTo(TaskDefinition.Kind.SENSOR);
        assertThat(sensor.retry()).isEqualTo(new TaskDefinition.Retry(0, Duration.ofMinutes(5), 1, null));
        assertThat(sensor.sensing())
                .isEqualTo(new TaskDefinition.Sensing(
                        Duration.ofMinutes(1), Duration.ofDays(7), true, false, false, false, false, null));
        assertThat(sensor.capacity()).isEqualTo(new TaskDefinition.Capacity(null, 1, 1, null, null));
        assertThat(dagWith("tags: a").maxActiveRuns()).isEqualTo(16);
        assertThat(dagWith("max_active_runs: -1").maxActiveRuns()).isNull();
    }

    @Test
    void storesArgumentsAsPlainJsonUnderTheirOwnNames() {
        assertThat(
                        task("operator: CopyOperator, from: 0123, target: 2024-03-15, since: 2024-03-15 06:30:00, format: '{{ params.f }}'")
                                .call()
                                .arguments())
                .containsOnly(
                        entry("source", "0123"),
                        entry("target", "2024-03-15"),
                        entry("since", "2024-03-15T06:30:00"),
                        entry("format", "{{ params.f }}"));
        assertThat(
                        task("operator: PythonOperator, python_callable: a.b, op_kwargs: {d: 2024-03-15, n: 010, t: {__type__: datetime.timedelta, minutes: 1}}")
                                .call()
                                .arguments()
                                .get("op_kwargs"))
                .isEqualTo(Map.of("d", Map.of("__date__", "2024-03-15"), "n", 8, "t", Map.of("__timedelta__", 60)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            python_callable: lib.jobs.load                                                  | lib.jobs.load
            python_callable: !!python/name:lib.jobs.load ''                                 | lib.jobs.load
            python_callable_name: load, python_callable_file: /opt/airflow/dags/lib/jobs.py | lib/jobs.py:load
            python_callable: lib/jobs.py:load                                               | lib/jobs.py:load
            python_callable_lambda: 'lambda x: x'                                           | lambda x: x
            java_callable: java.lang.System.lineSeparator                                               | java:java.lang.System.lineSeparator
            """)
    void normalisesEverySpellingOfAFunction(String keys, String reference) {
        assertThat(task("operator: PythonOperator, " + keys).call().arguments())
                .containsOnly(entry("python_callable", reference));
    }

    @Test
    void givesADecoratedFunctionItsKeysAndResults() {
        DagDefinition dag = dag("""
                d:
                  tasks:
                    b: {decorator: airflow.sdk.task, python_callable: lib.jobs.load, rows: "+a['k']", start_date: soon, phone: '+4412', retries: 2}
                    c: {decorator: airflow.sdk.task, python_callable: lib.jobs.load, multiple_outputs: false, expand: {rows: +a}}
                    a: {decorator: task.short_circuit, python_callable: lib.jobs.load, ignore_downstream_trigger_rules: false}
                """);

        assertThat(task(dag, "b").call())
                .isEqualTo(new Call(
                        "PythonOperator",
                        Map.of(
                                "python_callable",
                                "lib.jobs.load",
                                "infer_outputs",
                                true,
                                "op_kwargs",
                                Map.of(
                                        "rows",
                                        Placeholders.result("a", "k"),
                                        "start_date",
                                        "soon",
                                        "phone",
                                        "+4412"))));
        assertThat(task(dag, "b").retry().retries()).isEqualTo(2);
        assertThat(task(dag, "c").expand())
                .isEqualTo(Map.of("op_kwargs/rows", Placeholders.result("a", "return_value")));
        assertThat(task(dag, "c").call().arguments()).containsOnlyKeys("python_callable");
        assertThat(task(dag, "a").kind()).isEqualTo(TaskDefinition.Kind.BRANCH);
        assertThat(edges(dag)).isEqualTo(Map.of("a", List.of(), "b", List.of("a"), "c", List.of("a")));
    }

    @Test
    void compilesCallbacksToCalls() {
        DagDefinition dag = dag("""
                d:
                  deadline: 2 hours
                  on_failure_callback: {callback: airflow.providers.slack.notifications.slack.send_slack_notification, text: late}
                  default_args: {email: 'a@example.com, b@example.com', email_on_retry: false, on_failure_callback: other.tell}
                  tasks:
                    a: {operator: EmptyOperator, on_failure_callback_name: tell, on_failure_callback_file: lib/jobs.py}
                """);

        List<Call> slack = List.of(new Call("SlackNotifier", Map.of("text", "late")));
        assertThat(dag.callbacks()).isEqualTo(Map.of(Alert.Kind.FAILURE, slack, Alert.Kind.DEADLINE, slack));
        assertThat(task(dag, "a").callbacks())
                .isEqualTo(Map.of(
                        Alert.Kind.FAILURE,
                        List.of(
                                new Call(
                                        "FunctionCallback", Map.of("function", "lib/jobs.py:tell", "kwargs", Map.of())),
                                new Call("SmtpNotifier", Map.of("to", List.of("a@example.com", "b@example.com"))))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            operator: BashOperator                                     | BashOperator needs the argument bash_command
            operator: Bash, bash_command: a                            | there is no operator Bash; did you mean 'BashOperator'?
            operator: CopyOperator, source: a, format: xml             | format must be one of [csv, json]
            operator: CopyOperator, source: a, copies: 1.5             | copies must be a whole number
            operator: CopyOperator, source: a, target: a               | CopyOperator: source and target are the same
            operator: CopyOperator, source: a, from: b                 | source and from set the same argument
            operator: CopyOperator, source: a, target: '{{ ds }}'      | warning: target is not a template field
            operator: CopyOperator, source: a, expand: {from: [b]}     | from is both mapped and fixed
            operator: CopyOperator, expand: {source: text}             | expand cannot map over this source
            operator: BashOperator, bash_command: scripts/gone.sh      | warning: there is no file scripts/gone.sh
            operator: EmptyOperator, poke_interval: 5                  | EmptyOperator has no argument 'poke_interval'
            operator: EmptyOperator, trigger_rule: all_sucess          | there is no trigger_rule 'all_sucess'; did you mean 'all_success'?
            operator: PythonOperator, python_callable: lib.jobs.laod   | lib/jobs.py has no function 'laod'; did you mean 'load'?
            operator: PythonOperator, python_callable_name: load       | python_callable_name has no python_callable_file
            operator: PythonOperator, python_callable: /etc/x.py:f     | the file /etc/x.py is not in the DAG's folder
            decorator: task.short_circuit, python_callable: a.b, expand: {x: [1]} | a branch or short circuit cannot be mapped
            decorator: task, python_callable: a.b, x: +ghost           | there is no task or group 'ghost'
            """)
    void namesWhatIsWrongWithATask(String keys, String problem) {
        assertThat(report("d: {tasks: {a: {" + keys + "}}}"))
                .singleElement()
                .asString()
                .startsWith("dag.yaml:1: " + problem);
    }

    @Test
    void namesImportsFromAirflowThatWillFail() {
        write("lib/helper.py", "def f():\n    import airflow.utils.dates\n");
        write("lib/jobs.py", """
                '''
                from airflow import InADocstring
                '''
                from airflow.models import (
                    Variable as V,  # resolves
                )
                from airflow.providers.amazon.aws.hooks.s3 import S3Hook
                from . import helper
                def load(): pass
                """);
        Loaded loaded = load("d: {tasks: {a: {operator: PythonOperator, python_callable: lib.jobs.load}}}");

        assertThat(ids(loaded)).containsExactly("d");
        assertThat(report(loaded))
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith("lib/helper.py:2: warning: airflow.utils.dates cannot be imported"),
                        line -> assertThat(line)
                                .startsWith(
                                        "lib/jobs.py:7: airflow.providers.amazon.aws.hooks.s3.S3Hook cannot be imported"));
    }

    @Test
    void aTemplateThatDoesNotParseLeavesItsDagLoaded() {
        write("run.sh", "echo {% if %}");
        Loaded loaded = load("""
                d:
                  default_args: {operator: BashOperator}
                  tasks:
                    a: {bash_command: 'echo {{ ds'}
                    b: {bash_command: run.sh}
                """);

        assertThat(ids(loaded)).containsExactly("d");
        assertThat(loaded.hasErrors()).isTrue();
        assertThat(loaded.problems())
                .map(problem ->
                        folder.relativize(Path.of(problem.file())) + ":" + problem.line() + " " + problem.severity())
                .containsExactly("dag.yaml:4 TASK_ERROR", "run.sh:1 TASK_ERROR");
    }

    @Test
    void warnsOfXComPulledFromATaskThatIsNotUpstream() {
        assertThat(report("""
                d:
                  default_args: {operator: BashOperator, bash_command: "echo {{ ti.xcom_pull(task_ids='a') }}"}
                  tasks: {a: {}, b: {dependencies: a}, c: {dependencies: b}, apart: {}}
                """))
                .singleElement()
                .asString()
                .startsWith("dag.yaml:2: warning: 'apart' pulls XCom from 'a', which is not upstream");
    }

    @Test
    void takesATimeoutOfZeroForNone() {
        DagDefinition dag = dagWith("dagrun_timeout: 0, default_args: {execution_timeout: 0s}");
        assertThat(dag.runTimeout()).isNull();
        assertThat(task(dag, "a").executionTimeout()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            type: integer, minimum: '5' => minimum is not checked; give it a number
            type: string, enum: a => enum is not checked; give it a list
            type: array, items: {minimun: 3} => minimun is not checked; did you mean 'minimum'?
            type: object, properties: {a: {anyOf: [{type: strng}]}} => type must be one of
            """)
    void namesAParamsKeywordThatWouldHaveNoEffect(String schema, String problem) {
        assertThat(report("d: {params: {p: {" + schema + "}}, " + ONE_TASK + "}"))
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void givesAKeyToTheFunctionOnlyIfThatVeryFunctionDeclaresIt() {
        write("jobs.py", """
                class Helper:
                    def load(self, pool): ...
                async def load(owner: dict[str, list[int]], options=dict(a=1, retries=2), *, email=""): ...
                """);
        TaskDefinition task =
                task("decorator: task, python_callable: jobs.load, owner: o, email: e, retries: 3, pool: p");
        assertThat(task.call().arguments()).containsEntry("op_kwargs", Map.of("owner", "o", "email", "e"));
        assertThat(task.retry().retries()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            dag_id: e, tasks: {a: {operator: EmptyOperator, task_id: a}} => dag_id has no effect, as the id is 'd'
            dag_id: d, tasks: {a: {operator: EmptyOperator, task_id: b}} => task_id has no effect, as the id is 'a'
            task_groups: {g: {group_id: h, tasks: {a: {operator: EmptyOperator}}}} => group_id has no effect
            tasks: {a: {operator: EmptyOperator, as: table}} => as has no effect without for_each
            default_args: {sla: 1h, sla_secs: 5}, tasks: {a: {operator: EmptyOperator}} => set the same thing, and sla wins
            """)
    void warnsOfAKeyThatAnotherOverrules(String keys, String warning) {
        assertThat(report("d: {" + keys + "}")).singleElement().asString().contains("warning: ", warning);
    }

    @Test
    void findsTheOneBadTemplateAmongManyAndThoseOfCallbacks() {
        String tasks = IntStream.range(0, 1000)
                .mapToObj(i -> "    t%d: {operator: BashOperator, bash_command: '{%% if ds %%}%d{%% end%s %%}'}\n"
                        .formatted(i, i, i == 700 ? "for" : "if"))
                .collect(Collectors.joining());
        assertThat(report(
                        "d:\n  on_failure_callback: {callback: SlackNotifier, text: '{{ 1 + }}'}\n  tasks:\n" + tasks))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("dag.yaml:2: ").contains("expected a value"),
                        line -> assertThat(line).startsWith("dag.yaml:704: ").contains("add {% endif %}"));
    }
}
