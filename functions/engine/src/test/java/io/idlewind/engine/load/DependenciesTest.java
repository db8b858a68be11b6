package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TriggerRule;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.definition.TaskDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependenciesTest extends LoaderFixture {
    private static final String HEAD = "d:\n  default_args: {operator: EmptyOperator}\n";

    @Test
    void aNameMeansTheNearestTaskThatHasIt() {
        assertThat(edges(dag(HEAD + """
                  task_groups:
                    left: {tasks: {read: {dependencies: [read]}, tidy: {dependencies: [read]}}}
                    right: {dependencies: left, tasks: {read: {}}}
                    inner: {parent_group_name: right, prefix_group_id: false}
                  tasks:
                    read: {}
                    deep: {task_group_name: inner, dependencies: [read]}
                    end: {dependencies: [right, left.read]}
                """)))
                .isEqualTo(Map.of(
                        "read",
                        List.of(),
                        "left.read",
                        List.of("read"),
                        "left.tidy",
                        List.of("left.read"),
                        "right.read",
                        List.of("left.tidy"),
                        "deep",
                        List.of("right.read"),
                        "end",
                        List.of("deep", "left.read")));
    }

    @Test
    void refusesANameThatTwoGroupsHave() {
        assertThat(
                        report(
                                HEAD
                                        + "  task_groups: {a: {tasks: {x: {}}}, b: {tasks: {x: {}}}}\n  tasks: {end: {dependencies: [x]}}"))
                .containsExactly("dag.yaml:4: 'x' could mean a.x or b.x; write it in full");
    }

    @Test
    void whatFollowsAGroupDoesNotWaitForItsTeardown() {
        DagDefinition dag = dag(HEAD + """
                  task_groups:
                    g:
                      tasks:
                        up: {is_setup: true}
                        work: {dependencies: [up]}
                        down: {is_teardown: true, dependencies: [up, work]}
                  tasks: {end: {dependencies: [g]}}
                """);

        assertThat(task(dag, "end").upstream()).containsExactly("g.work");
        assertThat(task(dag, "g.down").triggerRule()).isEqualTo(TriggerRule.ALL_DONE_SETUP_SUCCESS);
    }

    @Test
    void anEmptyGroupKeepsTheChainThroughIt() {
        assertThat(edges(dag(
                        HEAD + "  task_groups: {g: {dependencies: [a]}}\n  tasks: {a: {}, b: {dependencies: [g]}}")))
                .containsEntry("b", List.of("a"));
    }

    @Test
    void showsACycle() {
        assertThat(report(HEAD + "  tasks: {z: {dependencies: [a]}, a: {dependencies: [b]}, b: {dependencies: [a]}}"))
                .containsExactly("dag.yaml:3: the dependencies form a cycle: b >> a >> b; remove one of them");
        assertThat(report(HEAD
                        + "  task_groups: {a: {parent_group_name: b}, b: {parent_group_name: a}}\n  tasks: {t: {}}"))
                .singleElement()
                .asString()
                .contains("has no chain of parents that ends");
    }

    @Test
    void mapsAGroupOverAResultAndNothingInsideIt() {
        String yaml = HEAD
                + "  tasks: {list: {}}\n  task_groups: {g: {expand: {table: list.output}, tasks: {copy: {operator: CopyOperator, %s}}}}";
        DagDefinition dag = dag(yaml.formatted("source: a"));

        assertThat(dag.groups().getFirst().expand())
                .isEqualTo(Map.of("table", Placeholders.result("list", "return_value")));
        assertThat(task(dag, "g.copy").upstream()).containsExactly("list");
        assertThat(report(yaml.formatted("expand: {source: [a]}")))
                .singleElement()
                .asString()
                .contains("the group 'g' is mapped");
    }

    @Test
    void countsEachTaskOnceInAPriority() {
        DagDefinition dag = dag(HEAD + """
                  tasks:
                    top: {}
                    left: {dependencies: [top], priority_weight: 10}
                    right: {dependencies: [top], weight_rule: absolute}
                    end: {dependencies: [left, right], priority_weight: 100, weight_rule: upstream}
                """);

        assertThat(dag.tasks())
                .extracting(task -> task.id() + "=" + task.capacity().priority())
                .containsExactly("top=112", "left=110", "right=1", "end=112");
    }

    @Test
    void loadsTheLongestChainAndRefusesALongerOne() {
        String chain = IntStream.range(1, Limits.TASKS_PER_DAG)
                .mapToObj(i -> "    t" + i + ": {dependencies: t" + (i - 1) + "}\n")
                .collect(Collectors.joining("", HEAD + "  tasks:\n    t0: {}\n", ""));

        assertThat(dag(chain).tasks().getFirst().capacity().priority()).isEqualTo(Limits.TASKS_PER_DAG);
        assertThat(report(chain + "    more: {}\n")).singleElement().asString().contains("the limit of 20000 tasks");
    }

    @Test
    void aTeardownInTheMiddleOfAGroupIsNoEndOfIt() {
        assertThat(edges(dag(HEAD + """
                  task_groups:
                    g: {tasks: {first: {}, down: {is_teardown: true, dependencies: first}, last: {dependencies: down}}}
                  tasks: {end: {dependencies: g}}
                """))).containsEntry("end", List.of("g.last"));
    }

    @Test
    void randomGraphsGetTheSameTasksInAnyOrderAndTheWeightsOfAllBelow() {
        Random random = new Random(7);
        for (int size : new int[] {5, 30, 120}) {
            List<String> lines = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                List<String> above = IntStream.range(0, i)
                        .filter(_ -> random.nextInt(size) < 3)
                        .mapToObj(j -> "t" + j)
                        .toList();
                lines.add("    t" + i + ": {priority_weight: " + i + ", dependencies: " + above + "}\n");
            }
            DagDefinition dag = dag(HEAD + "  tasks:\n" + String.join("", lines));
            Collections.shuffle(lines, random);

            assertThat(dag(HEAD + "  tasks:\n" + String.join("", lines)).tasks())
                    .usingRecursiveComparison()
                    .ignoringFields("line")
                    .isEqualTo(dag.tasks());
            for (TaskDefinition top : dag.tasks()) {
                Set<String> reached = new HashSet<>(Set.of(top.id()));
                dag.tasks().stream()
                        .filter(task -> !Collections.disjoint(task.upstream(), reached))
                        .forEachOrdered(task -> reached.add(task.id()));
                assertThat(top.capacity().priority())
                        .isEqualTo(reached.stream()
                                .mapToInt(id -> Integer.parseInt(id.substring(1)))
                                .sum());
            }
        }
    }
}
