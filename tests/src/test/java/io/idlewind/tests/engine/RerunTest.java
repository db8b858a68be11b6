package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.api.XCom;
import io.idlewind.engine.inspect.Explanation;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Selection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RerunTest {
    @RegisterExtension
    final Scene scene = new Scene("2026-07-01T00:00:00Z");

    @Test
    void clearingAnOldRunDoesNotDeadlockTheNextOne() {
        scene.deploy("""
                etl:
                  max_active_runs: 1
                  tasks:
                    fetch: {operator: EmptyOperator}
                    load: {operator: EmptyOperator, depends_on_past: true, dependencies: [fetch]}
                """);
        scene.fails("load");
        RunKey monday = scene.trigger("etl", 1);
        RunKey tuesday = scene.trigger("etl", 2);
        assertThat(scene.why(tuesday, "load"))
                .isEqualTo(new Explanation(
                        "load depends on the past, and load failed in run day1.",
                        "clear etl day1 --failed --downstream"));

        scene.succeeds("load");
        scene.clear(monday, false, "load");
        scene.settle();

        assertThat(scene.started).containsExactly("day1:fetch", "day1:load", "day2:fetch", "day1:load", "day2:load");
        assertThat(scene.run(tuesday).state()).isEqualTo(RunState.SUCCESS);
    }

    @Test
    void waitForDownstreamLooksBelowThePreviousTask() {
        scene.deploy("""
                etl:
                  tasks:
                    fetch: {operator: EmptyOperator, wait_for_downstream: true}
                    load: {operator: EmptyOperator, dependencies: [fetch]}
                """);
        scene.fails("load");
        RunKey monday = scene.trigger("etl", 1);
        RunKey tuesday = scene.trigger("etl", 2);
        assertThat(scene.states(tuesday)).isEqualTo("fetch=none/0 load=none/0");

        scene.engine
                .supervisor()
                .edit(monday, new Edit.Mark(new Selection(List.of("load"), false, false, false), TaskState.SUCCESS));
        scene.settle();

        assertThat(scene.run(monday).state()).isEqualTo(RunState.SUCCESS);
        assertThat(scene.states(tuesday)).isEqualTo("fetch=success/1 load=failed/1");
    }

    @Test
    void clearedRunsKeepToTheRunLimitOldestFirst() {
        scene.deploy("""
                etl:
                  max_active_runs: 1
                  tasks:
                    a: {operator: EmptyOperator}
                    b: {operator: EmptyOperator, dependencies: [a]}
                """);
        List<RunKey> runs = IntStream.rangeClosed(1, 5)
                .mapToObj(day -> scene.trigger("etl", day))
                .toList();
        scene.started.clear();

        Stream.of(0, 4, 2, 3, 1).forEach(day -> scene.clear(runs.get(day), false));
        assertThat(scene.why(runs.get(4), "a").sentence()).isEqualTo("a is waiting for max_active_runs, behind day1.");
        scene.settle();

        assertThat(String.join(" ", scene.started))
                .isEqualTo("day1:a day1:b day2:a day2:b day3:a day3:b day4:a day4:b day5:a day5:b");
    }

    @Test
    void aJoinBelowABranchRunsAndAClearedTaskIsSkippedAgain() {
        scene.deploy("""
                etl:
                  tasks:
                    pick: {operator: BranchOperator, follow: fix}
                    fix: {operator: EmptyOperator, dependencies: [pick]}
                    other: {operator: EmptyOperator, dependencies: [pick]}
                    publish: {operator: EmptyOperator, trigger_rule: none_failed, dependencies: [pick, fix]}
                """);
        RunKey run = scene.trigger("etl", 1);
        String expected = "fix=success/1 other=skipped/0 pick=success/1 publish=success/1";
        assertThat(scene.states(run)).isEqualTo(expected);

        scene.clear(run, false, "other");
        scene.settle();

        assertThat(scene.states(run)).isEqualTo(expected);
        assertThat(scene.why(run, "other").sentence()).isEqualTo("other was skipped because pick did not choose it.");
    }

    @Test
    void aClearedMappingTakesItsNewSizeAndNoOldResult() {
        scene.deploy("""
                etl:
                  tasks:
                    list: {decorator: airflow.sdk.task, python_callable: code.run}
                    each: {decorator: airflow.sdk.task, python_callable: code.run, expand: {item: +list}}
                    gather: {operator: EmptyOperator, dependencies: [each]}
                """);
        scene.body(
                "gather",
                task -> Outcome.success(
                        task.xcom().pull("each", XCom.RETURN_VALUE).orElseThrow()));
        RunKey run = null;
        for (int size : List.of(2, 4, 1, 3)) {
            scene.body("list", _ -> Outcome.success(Collections.nCopies(size, "x")));
            scene.body("each", _ -> Outcome.success(size));
            if (run == null) {
                run = scene.trigger("etl", 1);
            } else {
                scene.clear(run, true, "list");
                scene.settle();
            }
            assertThat(scene.result(run, "gather")).isEqualTo(Collections.nCopies(size, size));
        }
        assertThat(scene.states(run))
                .isEqualTo("each[0]=success/4 each[1]=success/3 each[2]=success/2 gather=success/4 list=success/4");
    }

    @Test
    void aClearedTaskThatNoLongerRunsShowsNoXCom() {
        scene.deploy("""
                etl:
                  tasks:
                    a: {operator: EmptyOperator}
                    b: {operator: EmptyOperator, dependencies: [a]}
                    c: {operator: EmptyOperator, trigger_rule: all_done, dependencies: [b]}
                """);
        scene.body("b", _ -> Outcome.success("old"));
        scene.body(
                "c", task -> Outcome.success(task.xcom().pull("b", String.class).orElse("nothing")));
        RunKey run = scene.trigger("etl", 1);

        scene.fails("a");
        scene.clear(run, true, "a");
        scene.settle();

        assertThat(scene.result(run, "c")).isEqualTo("nothing");
        assertThat(scene.why(run, "b"))
                .isEqualTo(new Explanation("b did not run because a failed.", "clear etl day1 a --downstream"));
        assertThat(scene.engine.why().run(scene.run(run)).sentence())
                .startsWith("The run counts as a success")
                .contains("a failed on try 2: broken");
    }

    @Test
    void clearingTheFailuresOfAStoppedRunAlsoRunsWhatTheStopSkipped() {
        scene.deploy("""
                etl:
                  tasks:
                    choose: {operator: BranchOperator, follow: fetch}
                    unchosen: {operator: EmptyOperator, dependencies: [choose]}
                    fetch: {operator: EmptyOperator, retries: 1, retry_delay: 60, dependencies: [choose]}
                    load: {operator: EmptyOperator, dependencies: [fetch]}
                """);
        scene.fails("fetch");
        RunKey run = scene.trigger("etl", 1);
        scene.engine.supervisor().cancel(run, RunState.FAILED);
        scene.settle();
        assertThat(scene.states(run)).contains("fetch=failed/1", "load=skipped/0");
        assertThat(scene.why(run, "fetch").command()).isEqualTo("clear etl day1 --failed --downstream");

        scene.succeeds("fetch");
        scene.engine.supervisor().edit(run, new Edit.Clear(new Selection(List.of(), false, false, true), null));
        scene.settle();

        assertThat(scene.states(run))
                .contains("choose=success/1", "fetch=success/2", "load=success/1", "unchosen=skipped/0");
    }

    @Test
    void whySuggestsClearingEveryFailureAndOntoAChangedDefinition() {
        String dag = """
                etl:
                  task_groups:
                    shop:
                      tasks:
                        a: {operator: EmptyOperator}
                        b: {operator: EmptyOperator}
                        c: {operator: EmptyOperator}
                """;
        scene.deploy(dag);
        scene.fails("shop.b");
        scene.fails("shop.c");
        RunKey run = scene.trigger("etl", 1);
        assertThatThrownBy(() -> scene.why(run, "b")).hasMessageContaining("did you mean 'shop.b'?");
        assertThat(scene.why(run, "shop").sentence()).startsWith("shop.b failed");
        assertThat(scene.engine.why().run(scene.run(run)).command()).isEqualTo("clear etl day1 --failed --downstream");

        scene.deploy(dag + "  description: mended\n");

        assertThat(scene.why(run, "shop.b").command()).isEqualTo("clear etl day1 shop.b --downstream --newest");
    }

    @Test
    void aClearGivesATaskAllItsRetriesAgain() {
        scene.deploy("etl:\n  tasks: {a: {operator: EmptyOperator, retries: 2, retry_delay: 60}}\n");
        scene.fails("a");
        RunKey run = scene.trigger("etl", 1);
        assertThat(scene.why(run, "a").sentence())
                .isEqualTo("a failed on try 1 (broken) and will be retried at 2026-07-01T00:01:00+00:00.");
        scene.pass("PT1H");
        scene.clear(run, false);
        scene.pass("PT1H");
        assertThat(scene.states(run)).isEqualTo("a=failed/6");
    }

    @Test
    void aRunKeepsItsDefinitionUnlessItIsClearedOntoTheNewest() {
        String before = "etl:\n  tasks:\n    keep: {operator: EmptyOperator}\n    gone: {operator: EmptyOperator}\n";
        scene.deploy(before + "    say: {operator: BashOperator, bash_command: echo old}\n");
        RunKey run = scene.trigger("etl", 1);
        scene.deploy(before.replace("gone", "added") + "    say: {operator: BashOperator, bash_command: echo new}\n");

        scene.clear(run, false, "say");
        scene.settle();
        assertThat(scene.result(run, "say")).isEqualTo("old");

        scene.engine
                .supervisor()
                .edit(
                        run,
                        new Edit.Clear(
                                new Selection(List.of("say"), false, false, false),
                                scene.engine.catalog().graph("etl")));
        scene.settle();
        assertThat(scene.result(run, "say")).isEqualTo("new");
        assertThat(scene.states(run)).isEqualTo("added=success/1 keep=success/1 say=success/3");
    }

    @Test
    void markingAFailedTaskLetsThoseBelowItRun() {
        scene.deploy(
                "etl:\n  tasks:\n    a: {operator: EmptyOperator}\n    b: {operator: EmptyOperator, dependencies: [a]}\n");
        scene.fails("a");
        RunKey run = scene.trigger("etl", 1);

        scene.engine
                .supervisor()
                .edit(run, new Edit.Mark(new Selection(List.of("a"), false, false, false), TaskState.SUCCESS));
        scene.settle();

        assertThat(scene.states(run)).isEqualTo("a=success/1 b=success/1");
        assertThat(scene.why(run, "a").sentence()).isEqualTo("a was marked success.");
    }
}
