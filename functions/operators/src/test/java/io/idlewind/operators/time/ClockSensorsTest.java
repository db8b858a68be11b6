package io.idlewind.operators.time;

import static io.idlewind.operators.DeployedDags.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.TaskState;
import io.idlewind.operators.DeployedDags;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockSensorsTest {
    @TempDir
    Path folder;

    /** It is 01:00 on Friday in Seoul, and the data interval ended at 15:00 UTC. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TimeDeltaSensor, delta: 90 minutes                                    | SUCCESS | 2024-03-14 16:30
            TimeDeltaSensorAsync, delta: 10 minutes, end_from_trigger: true       | SUCCESS | 2024-03-14 16:00
            TimeDeltaSensor, delta: 9 days, timeout: 100, soft_fail: true         | SKIPPED | 2024-03-14 16:01:40
            WaitSensor, time_to_wait: 5                                           | SUCCESS | 2024-03-14 16:05
            WaitSensor, time_to_wait: {__type__: datetime.timedelta, seconds: 5}  | SUCCESS | 2024-03-14 16:00:05
            DateTimeSensor, target_time: '{{ ds }}T20:00:07'                      | SUCCESS | 2024-03-14 20:00:07
            TimeSensor, target_time: '6:30'                                       | SUCCESS | 2024-03-14 21:30
            TimeSensor, target_time: 12:30:00                                     | SUCCESS | 2024-03-15 03:30
            TimeSensor, target_time: {__type__: datetime.time, hour: 2}           | SUCCESS | 2024-03-14 17:00
            TimeSensor, target_time: '00:30'                                      | SUCCESS | 2024-03-14 16:00
            DayOfWeekSensor, week_day: [Monday, saturday]                         | SUCCESS | 2024-03-16 00:00
            DayOfWeekSensor, week_day: Thursday, use_task_logical_date: true      | SUCCESS | 2024-03-14 16:00
            DayOfWeekSensor, week_day: Friday, use_task_logical_date: true        | FAILED  | 2024-03-14 16:00
            """)
    void endsAtTheExactTime(String sensor, TaskState state, String end) throws IOException {
        String yaml = "dag: {timezone: Asia/Seoul, tasks: {wait: {operator: " + sensor + "}}}";
        try (DeployedDags dags = new DeployedDags(folder, "2024-03-14 16:00", yaml)) {
            assertThat(dags.task(dags.run("dag", "2024-03-14 15:00"), "wait").state())
                    .isEqualTo(state);
            assertThat(dags.runtime().now()).isEqualTo(at(end));
        }
    }

    @Test
    void aTimeThatCannotBeReadIsRefusedWithAdvice() {
        assertThatThrownBy(() -> new TimeSensor("25:00")).hasMessageContaining("as in '06:30'");
        assertThatThrownBy(() -> new WaitSensor("soon")).hasMessageContaining("number of minutes");
    }
}
