package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.Alert;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.engine.Engine;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Tally;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndingTest {
    private static final String WAITS_FOR_EVER = """
              on_failure_callback: code.run
              tasks:
                up: {operator: EmptyOperator, is_setup: true}
                wait: {operator: FileSensor, filepath: /no/such/file, dependencies: [up], on_failure_callback: code.run}
                after: {operator: EmptyOperator, trigger_rule: all_done, dependencies: [wait]}
                down: {operator: EmptyOperator, is_teardown: true, dependencies: [up, after]}
            """;

    @RegisterExtension
    final Scene scene = new Scene("2026-07-01T00:00:00Z");

    @Test
    void aCancelledRunStaysEndedButForItsTeardown() {
        scene.deploy("etl:\n" + WAITS_FOR_EVER);
        RunKey run = scene.trigger("etl", 1);

        assertThat(scene.engine.supervisor().cancel(run, RunState.FAILED)).isTrue();
        scene.pass("PT1H");

        assertThat(scene.states(run)).isEqualTo("after=skipped/0 down=success/1 up=success/1 wait=failed/1");
        assertThat(scene.run(run).state()).isEqualTo(RunState.FAILED);
        assertThat(scene.engine.supervisor().cancel(run, RunState.FAILED)).isFalse();
    }

    @Test
    void aRunTimeoutFailsWhatIsRunningAndSomeoneIsTold() {
        scene.deploy("etl:\n  dagrun_timeout_sec: 95\n" + WAITS_FOR_EVER);
        RunKey run = scene.trigger("etl", 1);
        scene.pass("PT1H");

        assertThat(scene.run(run).record().life().endedAt()).isEqualTo("2026-07-01T00:01:35Z");
        assertThat(scene.states(run)).isEqualTo("after=skipped/0 down=skipped/0 up=success/1 wait=failed/1");
        assertThat(scene.alerts)
                .extracting(Alert::summary)
                .containsExactly(
                        "Task wait in the run day1 of etl failed: the run took longer than its dagrun_timeout of 1m 35s",
                        "The run day1 of etl failed: the run took longer than its dagrun_timeout of 1m 35s; failed: wait");
        assertThat(scene.runtime.events())
                .extracting(MemoryRuntime.Event::type)
                .containsExactly("Task Failed", "Run Failed");
    }

    @Test
    void failFastStopsTheOtherTasksAndRunsTheTeardown() {
        scene.deploy("etl:\n  fail_fast: true\n" + WAITS_FOR_EVER.replace("trigger_rule: all_done, ", "")
                + "    bad: {operator: FileSensor, filepath: /no/such/file, timeout: 100}\n");
        RunKey run = scene.trigger("etl", 1);
        scene.pass("PT101S");
        assertThat(scene.states(run))
                .isEqualTo("after=skipped/0 bad=failed/1 down=success/1 up=success/1 wait=failed/1");
    }

    @ParameterizedTest
    @CsvSource({
        "up,   failed,  after=upstream_failed/0 down=upstream_failed/0 up=failed/1 wait=upstream_failed/0",
        "down, success, after=success/1 down=failed/1 up=success/1 wait=success/1"
    })
    void workNeedsItsSetupAndATeardownDoesNotDecideTheRun(String broken, String runState, String states) {
        scene.deploy("etl:\n" + WAITS_FOR_EVER);
        scene.succeeds("wait");
        scene.fails(broken);
        RunKey run = scene.trigger("etl", 1);
        assertThat(scene.states(run)).isEqualTo(states);
        assertThat(scene.run(run).state()).hasToString(runState);
    }

    @ParameterizedTest
    @CsvSource({"'', failed", "'soft_fail: true,', skipped", "'soft_fail: true, deferrable: true,', skipped"})
    void aSensorsTimeoutCountsFromItsFirstTryAndIsNotRetried(String settings, String state) {
        scene.deploy("etl:\n  tasks:\n    wait: {operator: FileSensor, filepath: x, mode: reschedule, " + settings
                + " poke_interval: 30, timeout: 200, retries: 2, retry_delay: 10}\n");
        scene.body("wait", task -> {
            if (task.task().tryNumber() == 1) {
                throw new IllegalStateException("crashed");
            }
            return Outcome.notYet();
        });
        RunKey run = scene.trigger("etl", 1);
        scene.pass("PT1H");

        assertThat(scene.states(run)).isEqualTo("wait=" + state + "/2");
        assertThat(scene.task(run, "wait").attempt().endedAt()).isEqualTo("2026-07-01T00:03:20Z");
    }

    @Test
    void eachInstanceOfAMappedGroupIsJudgedByItself() {
        scene.deploy("""
                etl:
                  task_groups: {paint: {expand: {colour: [red, blue]}}}
                  tasks:
                    work: {operator: BashOperator, bash_command: 'test {{ params.colour }} = red', task_group_name: paint}
                    alarm: {operator: EmptyOperator, trigger_rule: one_failed, task_group_name: paint, dependencies: [work]}
                    done: {operator: EmptyOperator, trigger_rule: none_failed_min_one_success, task_group_name: paint, dependencies: [work]}
                """);
        assertThat(scene.states(scene.trigger("etl", 1)).replace("paint.", ""))
                .isEqualTo(
                        "alarm[0]=skipped/0 alarm[1]=success/1 done[0]=success/1 done[1]=upstream_failed/0 work[0]=success/1 work[1]=failed/1");
    }

    @Test
    void aLateTaskIsReportedOnceAndAFailingCallbackIsRetriedWithoutChangingIt() {
        scene.deploy("""
                etl:
                  sla_miss_callback: code.run
                  tasks:
                    quick: {operator: EmptyOperator, sla: 5 minutes}
                    slow: {operator: FileSensor, filepath: x, sla: 5 minutes}
                """);
        scene.body("slow", task -> task.task().rescheduleCount() < 20 ? Outcome.notYet() : Outcome.done());
        scene.callback = _ -> scene.alerts.size() < 3 ? Outcome.failed("Slack is down") : Outcome.done();
        RunKey run = scene.trigger("etl", 1);

        scene.pass("PT299S");
        assertThat(scene.alerts).isEmpty();
        scene.pass("PT1S");
        assertThat(scene.engine.inspector().notices(run))
                .extracting(notice -> notice.delivery().error())
                .contains("Slack is down");
        scene.pass("PT1H");

        assertThat(scene.alerts).hasSize(3).extracting(Alert::reason).containsOnly("slow missed the SLA of 5m");
        assertThat(scene.states(run)).isEqualTo("quick=success/1 slow=success/1");
    }

    @Test
    void aRaggedRunOfManyInstancesKeepsASmallRecord() {
        scene.deploy("""
                etl:
                  tasks:
                    list: {decorator: airflow.sdk.task, python_callable: code.run}
                    each: {decorator: airflow.sdk.task, python_callable: code.run, expand: {item: +list}}
                """);
        scene.body("list", _ -> Outcome.success(Collections.nCopies(5000, 0)));
        scene.body("each", task -> task.task().mapIndex() % 3 == 0 ? Outcome.skipped("not this one") : Outcome.done());
        Run run = scene.run(scene.trigger("etl", 1));

        assertThat(run.board().tally(run.graph().node("each"))).isEqualTo(new Tally(3333, 0, 0, 1667, 0));
        assertThat(scene.runtime.store().get(run.key().address()).orElseThrow().body())
                .hasSizeLessThan(3000);
        assertThat(new Engine(scene.engine.ports())
                        .inspector()
                        .task(new Engine(scene.engine.ports()).inspector().run(run.key()), TaskRef.parse("each[4998]"))
                        .state())
                .isEqualTo(TaskState.SKIPPED);
    }
}
