package io.idlewind.operators.dags;

import static io.idlewind.operators.DeployedDags.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.run.Run;
import io.idlewind.operators.DeployedDags;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriggerDagRunOperatorTest {
    private static final String NOW = "2024-03-15 06:30";

    @TempDir
    Path folder;

    private DeployedDags deploy(String tasks) throws IOException {
        return new DeployedDags(folder, NOW, """
                slow: {tasks: {work: {operator: WaitSensor, time_to_wait: 10}}}
                broken: {tasks: {work: {operator: WaitSensor, time_to_wait: 10, timeout: 2}}}
                daily: {schedule: '@daily', start_date: 2024-03-15, tasks: {work: {operator: TimeSensor, target_time: '00:00'}}}
                parent:
                  default_args: {retry_delay: 1}
                  tasks:
                """ + tasks.indent(4));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"{path: 'in/{{ ds }}'}", "'{\"path\": \"in/{{ ds }}\"}'"})
    void startsARunWithConfAndDoesNotWait(String conf) throws IOException {
        try (DeployedDags dags = deploy(
                "start: {operator: TriggerDagRunOperator, trigger_dag_id: slow, execution_date: '{{ ds }}', conf: "
                        + conf + "}")) {
            TaskView start = dags.task(dags.run("parent", NOW), "start");

            Inspector inspector = dags.runtime().engine().inspector();
            Run child = inspector.run("slow", "manual__2024-03-15T00:00:00+00:00");
            assertThat(inspector.xcom(start.attempt()))
                    .isEqualTo(Map.of("trigger_run_id", child.key().runId()));
            assertThat(inspector.conf(child)).isEqualTo(Map.of("path", "in/2024-03-15"));
            assertThat(dags.runtime().now()).isEqualTo(at(NOW));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retries: 2                     | FAILED  | 1
            skip_when_already_exists: true | SKIPPED | 1
            reset_dag_run: true            | SUCCESS | 2
            """)
    void aDateThatHasARunGetsNoSecond(String option, TaskState state, int childTries) throws IOException {
        try (DeployedDags dags =
                deploy("start: {operator: TriggerDagRunOperator, trigger_dag_id: daily, logical_date: '{{ ds }}', "
                        + option + "}")) {
            dags.advanceTo("2024-03-15 07:00");
            TaskView start = dags.task(dags.run("parent", NOW), "start");

            assertThat(start.state()).isEqualTo(state);
            assertThat(start.tryNumber()).isEqualTo(1);
            assertThat(dags.runs("daily"))
                    .map(run -> dags.task(run, "work").tryNumber())
                    .containsExactly(childTries);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slow                                  | SUCCESS | 2024-03-15 06:40:03
            slow, failed_states: [success]        | FAILED  | 2024-03-15 06:40:03
            slow, execution_timeout: 100          | FAILED  | 2024-03-15 06:31:40
            broken                                | FAILED  | 2024-03-15 06:30:03
            broken, allowed_states: [failed]      | SUCCESS | 2024-03-15 06:30:03
            missing                               | FAILED  | 2024-03-15 06:30
            slow, conf: not json                  | FAILED  | 2024-03-15 06:30
            """)
    void waitsForTheRun(String target, TaskState state, String end) throws IOException {
        try (DeployedDags dags =
                deploy("start: {operator: TriggerDagRunOperator, wait_for_completion: true, trigger_dag_id: " + target
                        + "}")) {
            assertThat(dags.task(dags.run("parent", NOW), "start").state()).isEqualTo(state);
            assertThat(dags.runtime().now()).isEqualTo(at(end));
        }
    }

    @Test
    void aRetryRunsTheFailedRunAgainAndWaitsForThat() throws IOException {
        try (DeployedDags dags = deploy("""
                start:
                  operator: TriggerDagRunOperator
                  trigger_dag_id: broken
                  trigger_run_id: fixed
                  reset_dag_run: true
                  wait_for_completion: true
                  retries: 2
                """)) {
            dags.run("parent", NOW);

            assertThat(dags.runs("broken")).singleElement().satisfies(run -> {
                assertThat(run.state()).isEqualTo(RunState.FAILED);
                assertThat(dags.task(run, "work").tryNumber()).isEqualTo(3);
            });
        }
    }
}
