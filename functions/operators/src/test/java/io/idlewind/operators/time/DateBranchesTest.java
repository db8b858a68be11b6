package io.idlewind.operators.time;

import static io.idlewind.operators.DeployedDags.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.Slot;
import io.idlewind.api.TaskState;
import io.idlewind.engine.run.Run;
import io.idlewind.operators.DeployedDags;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateBranchesTest {
    @TempDir
    Path folder;

    /** It is 01:00 on Friday 15 March in Seoul, and the run is dated 12:00 there on Monday 11 March. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BranchDayOfWeekOperator, week_day: Friday                                                 | inside
            BranchDayOfWeekOperator, week_day: [Monday, Thursday]                                     | outside
            BranchDayOfWeekOperator, week_day: Monday, use_task_logical_date: true                    | inside
            BranchDateTimeOperator, target_lower: '01:00', target_upper: '01:00'                      | inside
            BranchDateTimeOperator, target_lower: '22:00', target_upper: '02:00'                      | inside
            BranchDateTimeOperator, target_lower: '22:00', target_upper: '00:30'                      | outside
            BranchDateTimeOperator, target_lower: '11:00', use_task_logical_date: true                | inside
            BranchDateTimeOperator, target_lower: null, target_upper: '2024-03-15 00:59'              | outside
            BranchDateTimeOperator, target_lower: {__type__: datetime.datetime, __args__: [2024, 3, 15]} | inside
            """)
    void followsOneSide(String branch, String side) throws IOException {
        try (DeployedDags dags = new DeployedDags(folder, "2024-03-14 16:00", """
                dag:
                  timezone: Asia/Seoul
                  tasks:
                    pick: {operator: %s, follow_task_ids_if_true: inside, follow_task_ids_if_false: [outside]}
                    inside: {operator: EmptyOperator, dependencies: [pick]}
                    outside: {operator: EmptyOperator, dependencies: [pick]}
                """.formatted(branch))) {
            assertThat(dags.tasksIn(TaskState.SUCCESS, dags.run("dag", "2024-03-11 03:00")))
                    .containsExactlyInAnyOrder("pick", side);
        }
    }

    @ParameterizedTest
    @CsvSource({"schedule, 3", "schedule_interval, 2"})
    void onlyTheLatestScheduledRunAndManualRunsGoOn(String key, int caughtUp) throws IOException {
        try (DeployedDags dags = new DeployedDags(folder, "2024-03-03", """
                dag:
                  %s: '@daily'
                  start_date: 2024-03-01
                  catchup: true
                  tasks:
                    latest: {operator: LatestOnlyOperator}
                    publish: {operator: EmptyOperator, dependencies: [latest]}
                """.formatted(key))) {
            dags.advanceTo("2024-03-03 01:00");

            assertThat(dags.runs("dag"))
                    .hasSize(caughtUp)
                    .filteredOn(run -> dags.task(run, "publish").state() == TaskState.SUCCESS)
                    .extracting(run -> run.slot().runAfter())
                    .containsExactly(at("2024-03-03"));
            assertThat(dags.task(dags.run("dag", "2020-01-01"), "publish").state())
                    .isEqualTo(TaskState.SUCCESS);
        }
    }

    @Test
    void aFirstRunMissedInAnOutageIsStillTheLatest() throws IOException {
        String yaml = "dag: {schedule: '@daily', tasks: {latest: {operator: LatestOnlyOperator}}}";
        try (DeployedDags dags = new DeployedDags(folder, "2024-03-01 12:00", yaml)) {
            dags.advanceTo("2024-03-01 23:00");
            dags.runtime().outage(Duration.ofHours(9));
            dags.advanceTo("2024-03-02 09:00");

            assertThat(dags.runs("dag")).extracting(Run::slot).containsExactly(Slot.at(at("2024-03-02")));
        }
    }
}
