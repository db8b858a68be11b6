package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.load.tree.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DagLoaderTest extends LoaderFixture {
    @Test
    void reportsEveryFaultWithItsLineAndKeepsTheGoodDags() {
        write("broken.yml", "x:\n  tags: [a\n");
        Loaded loaded = load("""
                good:
                  tasks: {a: {operator: airflow.operators.dummy.DummyOperator}}
                bad:
                  shedule: '@daily'
                  tasks:
                    extract:
                      operator: BashOperator
                      bash_comand: echo
                      retries: many
                    load:
                      operator: airflow.providers.cncf.kubernetes.operators.pod.KubernetesPodOperator
                      dependencies: [extrcat]
                """);

        assertThat(ids(loaded)).containsExactly("good");
        assertThat(report(loaded).getFirst())
                .startsWith("broken.yml:3: this is not valid YAML")
                .contains("from line 2");
        assertThat(report(loaded).subList(1, report(loaded).size()))
                .containsExactly(
                        "dag.yaml:4: a DAG has no key 'shedule'; did you mean 'schedule'?",
                        "dag.yaml:8: BashOperator has no argument 'bash_comand'; did you mean 'bash_command'?",
                        "dag.yaml:9: retries must be a number, not 'many'",
                        "dag.yaml:11: there is no operator KubernetesPodOperator; run the image with EcsRunTaskOperator or BatchOperator",
                        "dag.yaml:12: there is no task or group 'extrcat'; did you mean 'extract'?");
        assertThat(loaded.readiness().ready()).containsExactly("good");
        assertThat(loaded.readiness().needs())
                .containsEntry("there is no operator KubernetesPodOperator", List.of("bad"));
        assertThat(loaded.readiness().toString()).startsWith("1 of 3 DAGs ready: good");
    }

    @Test
    void loadsNeitherOfTwoDagsWithOneId() {
        write("copy.yaml", "d: {" + ONE_TASK + "}");
        Loaded loaded = load("d: {" + ONE_TASK + "}\nother: {" + ONE_TASK + "}");

        assertThat(ids(loaded)).containsExactly("other");
        assertThat(report(loaded))
                .containsExactly("dag.yaml:1: the id 'd' of this DAG is also used at copy.yaml:1; rename one");
    }

    @Test
    void passesOverYamlThatIsPlainlyNoDagFile() {
        write("stack.yaml", "Resources: {Queue: {Properties: {Name: !Ref Name}}}");
        write("pods.yaml", "kind: Pod\n---\nkind: Service\n");
        write("settings.yml", "job: {schedule: daily}");
        write("list.yml", "- one");
        write("empty.yml", "");

        assertThat(dag(".shared: &shared {retries: 2}\nd: {default_args: *shared, " + ONE_TASK + "}")
                        .id())
                .isEqualTo("d");
    }

    @Test
    void aMissingPathIsAProblem() {
        assertThat(report(load(folder.resolve("nowhere.yaml"))))
                .singleElement()
                .asString()
                .startsWith("nowhere.yaml: there is no such file");
    }

    @Test
    void layersDefaultsFromTheTaskOutwards() {
        write(
                "dags/defaults.yml",
                "tags: [outer]\ncatchup: true\ndefault_args: {owner: outer, pool: outer, retries: 9, start_date: 2024-01-01}");
        write("dags/team/defaults.yaml", "tags: [inner]\ndefault_args: {owner: inner}");
        Path file = write("dags/team/d.yaml", """
                default:
                  schedule_interval: '@hourly'
                  catchup: false
                  default_args: {retries: 3, retry_delay: {__type__: datetime.timedelta, minutes: 5}, env: {A: a}}
                  tasks:
                    - {task_id: a, operator: BashOperator, bash_command: one}
                    - {task_id: b, operator: BashOperator, dependencies: [a]}
                d:
                  schedule: '@daily'
                  default_args: {retry_delay_sec: 7, env: {B: b}}
                  tasks:
                    - {task_id: b, bash_command: two, retries: 0}
                """);

        for (Path path : List.of(folder, file)) {
            Loaded loaded = load(path);
            assertThat(loaded.problems()).isEmpty();
            DagDefinition dag = loaded.deployment().dags().getFirst();
            assertThat(dag.display().tags()).containsExactly("outer", "inner");
            assertThat(dag.schedule().timing()).isEqualTo(new Schedule.Cron("@daily", false, Duration.ZERO));
            assertThat(dag.schedule().catchup()).isFalse();
            TaskDefinition a = task(dag, "a");
            assertThat(List.of(
                            a.owner(),
                            a.capacity().pool(),
                            a.retry().retries(),
                            a.retry().delay()))
                    .containsExactly("inner", "outer", 3, Duration.ofSeconds(7));
            assertThat(task(dag, "b").retry().retries()).isZero();
            assertThat(task(dag, "b").call().arguments())
                    .isEqualTo(Map.of("bash_command", "two", "env", Map.of("A", "a", "B", "b")));
        }
    }

    @Test
    void fillsInTheEnvironmentButStoresNoSecret() {
        environment.putAll(
                Map.of("REGION", "seoul", "TRIES", "4", "HOME", "/home/loader", "DB_PASSWORD", "made-up-7431"));
        TaskDefinition task =
                task("operator: BashOperator, retries: $TRIES, bash_command: '${REGION} $HOME $UNSET $DB_PASSWORD'");

        assertThat(task.retry().retries()).isEqualTo(4);
        assertThat(task.call().arguments())
                .containsEntry("bash_command", "seoul $HOME $UNSET " + Placeholders.secret("DB_PASSWORD"));
    }

    @Test
    void givesTheSameDefinitionHoweverTheFileIsSavedOrOrdered() {
        String a = "    적재: {operator: BashOperator, bash_command: \"echo 😀\"}\n";
        String b = "    b:\n      operator: BashOperator\n      bash_command: |\n        one\n        two\n";
        DagDefinition clean = dag("d:\n  tasks:\n" + a + b);

        assertThat(dag("\uFEFF" + ("d:\n  tasks:\n" + a + b).replace("\n", "\r\n"))
                        .tasks())
                .isEqualTo(clean.tasks());
        assertThat(dag("d:\n  tasks:\n" + b + a).tasks())
                .usingRecursiveComparison()
                .ignoringFields("line")
                .isEqualTo(clean.tasks());
        assertThat(task(clean, "적재").call().arguments()).containsEntry("bash_command", "echo 😀");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            owner_links: {a: b}, colour: red            | warning: a DAG has no key 'colour', so it has no effect; remove it
            retries: 2                                  | warning: a DAG has no key 'retries', so it has no effect; move it into default_args
            default_args: {catchup: true}               | warning: catchup has no effect in default_args; move it up
            default_args: {retires: 2, copies: 1}       | warning: no operator takes 'retires', so it has no effect; did you mean 'retries'?
            default_args: {queue: gpu, executor_config: {}} | warning: queue has no effect here; all tasks share
            tags: [a], tags: [b]                        | warning: 'tags' is also on line 1
            schedule: [s3://lake/orders]                | warning: no task that was loaded produces the asset s3://lake/orders
            schedule: '@daily', catchup: true           | catchup is on but there is no start_date
            schedule: 61 * * * *                        | schedule '61 * * * *'
            start_date: 01/02/2024                      | start_date '01/02/2024' is not a date
            start_date: 2024-02-30                      | start_date '2024-02-30' is not a date
            timezone: Asia/Seol                         | there is no time zone 'Asia/Seol'; did you mean 'Asia/Seoul'?
            max_active_runs: 0                          | max_active_runs is 0
            dagrun_timeout: -5                          | dagrun_timeout is negative
            params: {a: {__type__: os.system}}          | the type os.system cannot stand here
            params: {a: !!python/object/apply:os.system [ls]} | the tag !!python/object/apply:os.system is not supported
            params: {n: {type: integer, default: x}}    | the default of param n must be of type integer
            schedule: '@daily', params: {n: {type: integer}} | param n has no default
            schedule: {event_pattern: {source: aws.s3}} | source must be a list
            """)
    void namesWhatIsWrongWithADag(String keys, String problem) {
        assertThat(report("d: {" + keys + ", " + ONE_TASK + "}"))
                .singleElement()
                .asString()
                .startsWith("dag.yaml:1: " + problem);
    }

    @Test
    void givesAnAlternativeToExpandKwargs() {
        assertThat(report("d: {tasks: {a: {operator: BashOperator, expand_kwargs: [{bash_command: ls}]}}}"))
                .singleElement()
                .asString()
                .contains("expand_kwargs is not supported; use expand");
    }

    @Test
    void takesDocumentsFilesAndClassesFromAnExtension() {
        Node document = Node.of(
                Map.of(
                        "built",
                        Map.of(
                                "dagrun_timeout",
                                Duration.ofMinutes(2),
                                "tasks",
                                List.of(
                                        Map.of("task_id", "a", "operator", "EmptyOperator"),
                                        Map.of(
                                                "task_id",
                                                "b",
                                                "operator",
                                                SampleLibrary.Greet.class.getCanonicalName(),
                                                "name",
                                                Placeholders.result("a", "k"))))),
                "Built.java",
                7);
        Loaded loaded = new DagLoader(Map.of(), NOW, files -> {
                    files.add("Built.class", new byte[1]);
                    return new Extension.Additions(
                            SAMPLES, List.of(), List.of(Map.entry("Built.java", document)), List.of());
                })
                .load(folder);

        assertThat(loaded.problems()).isEmpty();
        DagDefinition dag = loaded.deployment().dags().getFirst();
        assertThat(dag.runTimeout()).isEqualTo(Duration.ofMinutes(2));
        assertThat(task(dag, "b").call().operator()).isEqualTo(SampleLibrary.Greet.class.getName());
        assertThat(task(dag, "b").upstream()).containsExactly("a");
        assertThat(BundleTest.names(loaded)).containsExactly("Built.class");
    }

    @Test
    void refusesDefaultsThatMultiplyPastTheLimit() {
        String large = "x".repeat(1 << 20);
        String twenty = IntStream.range(0, 20).mapToObj(i -> "n" + i + ": {}").collect(Collectors.joining(", "));

        assertThat(report("d: {default_args: {operator: BashOperator, bash_command: " + large + "}, tasks: {" + twenty
                        + "}}"))
                .singleElement()
                .asString()
                .contains("the limit of 16 MB");
        assertThat(report("{default: {description: " + large + ", " + ONE_TASK + "}, " + twenty + "}"))
                .singleElement()
                .asString()
                .contains("the limit of 16 MB");
    }
}
