package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Schedule;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleReaderTest extends LoaderFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "start_date: 2024-03-13", "start_date: '2024/3/13'", "start_date: 20240313",
                        "start_date: 2024-03-13 00:00:00",
                "start_date: 2024-03-12T15:00:00Z", "start_date: 2 days", "start_date: 1 day 24 hours",
                        "default_args: {start_date: 2024-03-13}",
                "start_date: {__type__: datetime.datetime, __args__: [2024, 3], day: 13}"
            })
    void readsEveryDateSpellingInTheDagsZone(String date) {
        assertThat(dagWith("timezone: Asia/Seoul, " + date).schedule().start()).isEqualTo("2024-03-12T15:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dagrun_timeout_sec: 5400", "dagrun_timeout: '5400'", "dagrun_timeout: 1h 30m",
                        "dagrun_timeout: 1 hour and 30 minutes",
                "dagrun_timeout: PT1H30M", "dagrun_timeout: 1:30:00", "dagrun_timeout: '1:30:00'",
                        "dagrun_timeout: {minutes: 90}",
                "dagrun_timeout: {__type__: datetime.timedelta, hours: 1.5}"
            })
    void readsEveryDurationSpelling(String timeout) {
        assertThat(dagWith(timeout).runTimeout()).isEqualTo(Duration.ofMinutes(90));
    }

    @Test
    void theKeyDecidesHowRunsAreDated() {
        assertThat(dagWith("schedule: 0 6 * * *").schedule().timing())
                .isEqualTo(new Schedule.Cron("0 6 * * *", false, Duration.ZERO));
        assertThat(dagWith("schedule: null, schedule_interval: 0 6 * * *")
                        .schedule()
                        .timing())
                .isEqualTo(new Schedule.Cron("0 6 * * *", true, Duration.ZERO));
        assertThat(dagWith("schedule_interval: None").schedule().timing()).isNull();
        assertThat(dagWith("schedule: {__type__: dateutil.relativedelta.relativedelta, years: 1, months: 2}")
                        .schedule()
                        .timing())
                .isEqualTo(new Schedule.Every(14, Duration.ZERO, false));
    }

    @Test
    void readsTimetablesOfBothGenerations() {
        Schedule old = dagWith(
                        "timetable: {callable: a.CronDataIntervalTimetable, params: {cron: '@daily', timezone: Asia/Seoul}}")
                .schedule();
        assertThat(old.timing()).isEqualTo(new Schedule.Cron("@daily", true, Duration.ZERO));
        assertThat(old.zone()).isEqualTo(ZoneId.of("Asia/Seoul"));
        assertThat(dagWith(
                                "schedule: {__type__: a.DeltaDataIntervalTimetable, delta: {__type__: datetime.timedelta, hours: 6}}")
                        .schedule()
                        .timing())
                .isEqualTo(new Schedule.Every(0, Duration.ofHours(6), true));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{__or__: [{__and__: [x://a, {__type__: airflow.sdk.Asset, uri: x://b/}]}, x://c]}",
                "!or [!and [x://a, x://b], x://c]",
                "{datasets: 'x://a & x://b | x://c'}",
                "{file: /opt/airflow/dags/names.yml, datasets: '((a & b) | c)'}"
            })
    void readsEveryAssetCondition(String schedule) {
        write("names.yml", "datasets: [{name: a, uri: x://a}, {name: b, uri: x://b}, {name: c, uri: x://c}]");
        DagDefinition dag = dag("d: {schedule: " + schedule
                + ", tasks: {a: {operator: EmptyOperator, outlets: [x://a, x://b, x://c]}}}");

        assertThat(dag.schedule().assets())
                .isEqualTo(new Schedule.AssetCondition(
                        false,
                        List.of("x://c"),
                        List.of(new Schedule.AssetCondition(true, List.of("x://a", "x://b"), List.of()))));
    }

    @Test
    void keepsAnEventPatternAsJson() {
        assertThat(dagWith("schedule: {event_pattern: {source: [aws.s3], detail: {key: [{prefix: in/}]}}}")
                        .schedule()
                        .eventPattern())
                .isEqualTo("{\"source\":[\"aws.s3\"],\"detail\":{\"key\":[{\"prefix\":\"in/\"}]}}");
    }

    @Test
    void warnsOfASensorThatCanNeverMatch() {
        String dags = """
                early: {schedule: 0 4 * * *, tasks: {load: {operator: EmptyOperator}}}
                late:
                  schedule: 30 6 * * *
                  tasks:
                    wait: {operator: ExternalTaskSensor, external_dag_id: early, %s}
                """;

        assertThat(report(dags.formatted("external_task_id: load")))
                .singleElement()
                .asString()
                .startsWith("dag.yaml:5: warning: this sensor's date never matches a run of early")
                .contains("execution_delta to 2h 30m");
        assertThat(report(dags.formatted("execution_delta: 2h30m"))).isEmpty();
        assertThat(report(dags.formatted("execution_delta_secs: 9000, external_task_id: laod")))
                .singleElement()
                .asString()
                .endsWith("did you mean 'load'?");
    }

    @Test
    void saysThatTheZoneOfTheStartDateIsNotTheSchedules() {
        String keys = "schedule: '@daily', default_args: {start_date:"
                + " {__type__: pendulum.datetime, year: 2024, month: 1, day: 1, tz: Europe/Berlin}}";
        assertThat(report("d: {" + keys + ", " + ONE_TASK + "}"))
                .singleElement()
                .asString()
                .contains("warning: the schedule fires in UTC", "set timezone: Europe/Berlin");
        assertThat(dagWith("timezone: Europe/Berlin, " + keys).schedule().zone())
                .hasToString("Europe/Berlin");
    }
}
