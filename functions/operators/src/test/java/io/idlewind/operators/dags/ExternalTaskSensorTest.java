package io.idlewind.operators.dags;

import static io.idlewind.operators.DeployedDags.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.run.Run;
import io.idlewind.operators.DeployedDags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalTaskSensorTest {
    @TempDir
    Path folder;

    /** A sensor that is still waiting after two minutes times out. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            other, external_task_id: good                                           | SUCCESS | 0
            other, external_task_ids: [good, bad]                                   | FAILED  | 120
            other, external_task_ids: [good, bad], failed_states: [failed]          | FAILED  | 0
            other, external_task_id: bad, failed_states: [failed], soft_fail: true  | SKIPPED | 0
            other, external_task_id: bad, soft_fail: true                           | SKIPPED | 120
            other, external_task_group_id: both, skipped_states: [skipped]          | SKIPPED | 0
            other, external_task_group_id: both, allowed_states: [success, skipped] | SUCCESS | 0
            other, allowed_states: [failed]                                         | SUCCESS | 0
            other, external_task_id: good, execution_delta: 1 hours                 | FAILED  | 120
            other, external_task_id: good, execution_delta: 1 days                  | SUCCESS | 0
            other, external_task_id: good, execution_date_fn: dates.yesterday       | SUCCESS | 0
            other, external_task_id: good, execution_date_fn: dates.three_days      | FAILED  | 120
            other, external_task_id: typo                                           | FAILED  | 120
            other, external_task_id: typo, check_existence: true                    | FAILED  | 0
            other, all_runs_in_period: true                                         | FAILED  | 0
            absent                                                                  | FAILED  | 120
            absent, check_existence: true                                           | FAILED  | 0
            """)
    void judgesTheOtherRun(String arguments, TaskState state, int seconds) throws IOException {
        Files.writeString(folder.resolve("dates.py"), """
                from datetime import timedelta
                def yesterday(date): return date - timedelta(days=1)
                def three_days(logical_date, **context): return [logical_date - timedelta(days=n) for n in range(3)]
                """);
        try (DeployedDags dags = new DeployedDags(folder, "2024-03-15", """
                other:
                  task_groups: {both: {}}
                  tasks:
                    good: {operator: EmptyOperator}
                    bad: {operator: WaitSensor, time_to_wait: 1, timeout: 1}
                    done: {operator: EmptyOperator, task_group_name: both}
                    passed: {operator: WaitSensor, time_to_wait: 1, timeout: 1, soft_fail: true, task_group_name: both}
                waiting:
                  tasks:
                    wait: {operator: ExternalTaskSensor, timeout: 120, poke_interval: 120, external_dag_id: %s}
                """.formatted(arguments))) {
            dags.run("other", "2024-03-09");
            dags.run("other", "2024-03-10");
            Instant start = dags.runtime().now();

            assertThat(dags.task(dags.run("waiting", "2024-03-10"), "wait").state())
                    .isEqualTo(state);
            assertThat(dags.runtime().now()).isEqualTo(start.plusSeconds(seconds));
        }
    }

    /** Each run of the feeding DAG takes ten minutes, so the wait ends ten minutes after the last that it needs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            schedule: '@hourly'                                          | schedule          | 24 | 00:10
            schedule: '@hourly'                                          | schedule_interval | 24 | 00:10
            schedule_interval: '@hourly'                                 | schedule          | 24 | 00:10
            schedule_interval: '@hourly'                                 | schedule_interval | 24 | 00:10
            schedule_interval: '55 5,23 * * *'                           | schedule          | 2  | 00:05
            schedule: {__type__: datetime.timedelta, hours: 6}           | schedule          | 4  | 00:07
            """)
    void waitsForEveryRunOfThePeriod(String feeding, String key, int runs, String end) throws IOException {
        try (DeployedDags dags = new DeployedDags(folder, "2024-03-14 23:57", """
                feed:
                  %s
                  start_date: 2024-03-01
                  tasks: {work: {operator: WaitSensor, time_to_wait: 10}}
                daily:
                  %s: '@daily'
                  start_date: 2024-03-15 %s
                  tasks: {wait: {operator: ExternalTaskSensor, external_dag_id: feed, all_runs_in_period: true}}
                """.formatted(
                        feeding, key, key.equals("schedule") ? "12:00:00" : "00:00:00"))) {
            dags.advanceTo("2024-03-16 00:00");
            Run daily = dags.runtime().await(dags.runs("daily").getFirst().key());

            assertThat(daily.state()).isEqualTo(RunState.SUCCESS);
            assertThat(dags.runtime().now()).isEqualTo(at("2024-03-16 " + end));
            assertThat(dags.runtime()
                            .engine()
                            .inspector()
                            .log(dags.task(daily, "wait").attempt(), 0))
                    .contains("Waiting for 1 of " + runs + ":");
        }
    }

    @ParameterizedTest
    @CsvSource({"2024-03-15, FAILED", "2024-03-15 12:00:00, SUCCESS"})
    void aMissedSlotIsWaitedForButNotOneBeforeTheStartDate(String start, RunState state) throws IOException {
        try (DeployedDags dags = new DeployedDags(folder, "2024-03-15 12:00", """
                feed: {schedule: '@hourly', start_date: '%s', tasks: {work: {operator: EmptyOperator}}}
                daily:
                  schedule: '@daily'
                  tasks: {wait: {operator: ExternalTaskSensor, external_dag_id: feed, all_runs_in_period: true, timeout: 300}}
                """.formatted(start))) {
            dags.advanceTo("2024-03-16 00:30");

            assertThat(dags.runs("daily")).extracting(Run::state).containsExactly(state);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            external_task_id: a, external_task_group_id: b | give only one of
            allowed_states: [skipped]                      | 'skipped' is no state of a run
            failed_states: [success]                       | more than once
            """)
    void contradictionsAreFoundOnLoading(String arguments, String message) throws IOException {
        Files.writeString(
                folder.resolve("dag.yaml"),
                "dag: {tasks: {wait: {operator: ExternalTaskSensor, external_dag_id: x, " + arguments + "}}}");

        assertThat(new DagLoader(Map.of(), Instant.EPOCH).load(folder).report())
                .anyMatch(line -> line.contains(message));
    }
}
