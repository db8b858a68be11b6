package io.idlewind.testkit;

import static io.idlewind.api.TaskState.SKIPPED;
import static io.idlewind.api.TaskState.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.idlewind.api.Default;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunState;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.TriggerRule;
import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.DagBuilder;
import io.idlewind.api.dag.Group;
import io.idlewind.api.dag.Input;
import io.idlewind.api.dag.Output;
import io.idlewind.api.dag.Step;
import io.idlewind.api.dag.Stop;
import io.idlewind.api.dag.Task;
import io.idlewind.api.dag.Work;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DagBuilderTest {
    record Order(long id, LocalDate day) {}

    record Page<T>(List<T> items) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    @JsonSubTypes({@JsonSubTypes.Type(Card.class), @JsonSubTypes.Type(Cash.class)})
    sealed interface Payment {}

    record Card(String last4) implements Payment {}

    record Cash(int coins) implements Payment {}

    record Greet(@Templated String name, @Default("1") int manyTimes) implements Operator<String> {
        @Override
        public Outcome<String> run(TaskContext task) {
            return Outcome.success(("hi " + name).repeat(manyTimes));
        }
    }

    private static final Order ORDER = new Order(1, LocalDate.of(2027, 1, 2));

    private final DagBuilder dag = Dag.builder("d");

    private TestRun run() {
        return DagTester.of(dag.build()).run();
    }

    @Test
    void valuesArriveAsTheirTypesWithNoTokens() {
        List<Object> values = List.of(
                List.of(ORDER),
                Map.of(ORDER.day(), List.of(ORDER), LocalDate.of(2027, 1, 3), List.of()),
                new Page<>(List.of(ORDER)),
                List.of(new Card("4242"), new Cash(3)),
                List.of(new Cash(3)),
                Set.of(1L, 2L),
                new BigDecimal("0.10"),
                List.of(DayOfWeek.MONDAY),
                List.of());
        List<Object> arrived = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            dag.task("take" + i, dag.task("make" + i, _ -> value), got -> arrived.add(got));
        }
        run().assertSucceeded();
        assertThat(arrived).containsExactlyInAnyOrderElementsOf(values);
    }

    @Test
    void mapsAndReduces() {
        var batches = dag.task("batches", _ -> List.of(List.of(ORDER), List.of(ORDER, new Order(5, ORDER.day()))));
        var lasts = dag.expand("last", batches, batch -> batch.getLast());
        var scaled = dag.expand(
                "scale", lasts, dag.param("by", 10L), (order, by) -> new Order(order.id() * by, order.day()));
        dag.task("sum", scaled, all -> all.stream().mapToLong(Order::id).sum());
        dag.expandPairs(
                "pairs",
                Input.of(List.of(ORDER)),
                Input.of(List.of("{{ a }}", "b")),
                (order, name) -> name + order.id());
        DagTester.of(dag.build())
                .run(Map.of("by", 100))
                .assertResult("sum", 600)
                .assertResult("pairs", List.of("{{ a }}1", "b1"));
    }

    @Test
    void mapsAGroup() {
        Group each = dag.group("each");
        Input<Order> order = each.mapOver("order", dag.task("list", _ -> List.of(ORDER, new Order(2, ORDER.day()))));
        var next = each.task("next", each.task("id", order, Order::id), id -> id + 1);
        dag.task("sum", next.collected(), ids -> ids.get(0) + ids.get(1));
        run().assertResult("sum", 5);
    }

    @Test
    void drawsChainsAndKeepsNamesInGroupsApart() {
        List<String> edges = new ArrayList<>();
        Work.Action<TaskContext> note =
                task -> edges.add(task.task().id() + task.task().upstreamIds());
        Task<Void> a = dag.task("a", note);
        a.then(dag.task("b", note), dag.task("c", note))
                .then(dag.task("d", note))
                .after(dag.task("e", note));
        Group group = dag.group("g");
        group.task("a", note);
        group.task("z", note).after(a);
        run().assertSucceeded();
        assertThat(edges).containsExactlyInAnyOrder("a[]", "b[a]", "c[a]", "d[b, c, e]", "e[]", "g.a[]", "g.z[a]");
    }

    @Test
    void branchesStopsWaitsAndCallsBack() {
        List<String> told = new ArrayList<>();
        Task<Void> big = dag.empty("big");
        Task<Void> small = dag.empty("small");
        var found = dag.waitFor(
                "found", task -> Optional.of(ORDER).filter(_ -> task.task().rescheduleCount() == 2));
        dag.branch("pick", found, order -> order.id() > 1 ? big : small)
                .then(big, small)
                .then(dag.empty("join").triggerRule(TriggerRule.NONE_FAILED));
        dag.shortCircuit("gate", _ -> false).then(dag.empty("gated"));
        dag.task("quit", _ -> {
                    throw Stop.failedForGood("no");
                })
                .retries(3)
                .onFailure(task -> told.add(task.alert().orElseThrow().reason()));
        TestRun run =
                run().assertState("big", SKIPPED).assertState("join", SUCCESS).assertState("gated", SKIPPED);
        assertThat(run.triesOf("quit")).isOne();
        assertThat(told).containsExactly("no");
    }

    @Test
    void usesOperators() {
        var greeting = dag.operator("greet", new Greet("{{ ds }}", 2));
        var echoed = dag.bash("echo", "echo \"$WHO\"").arg("env", Map.of("WHO", greeting));
        dag.task("length", echoed, String::length);
        dag.operator("all", Greet.class).expand("name", List.of("a", "b"));
        run().assertResult("length", 26).assertResult("all", List.of("hi a", "hi b"));
    }

    @Test
    void reportsFaultsAtTheirJavaLines() {
        int line = new Throwable().getStackTrace()[0].getLineNumber();
        dag.empty("a").retries(-1);
        dag.empty("a");
        assertThatThrownBy(this::run)
                .hasMessageContainingAll(
                        "DagBuilderTest.java:" + (line + 1) + ": retries",
                        "DagBuilderTest.java:" + (line + 2) + ": the id 'a'");
    }

    @Test
    void refusesAMappedGroupsOutputAsOneValue() {
        Group each = dag.group("each");
        dag.task("sum", each.task("same", each.mapOver("n", Input.of(List.of(1))), n -> n), n -> n + 1);
        assertThatThrownBy(this::run).hasMessageContaining("pass its collected()");
    }

    @Test
    void mapsOverASetInTheSameOrderInEveryProcess() {
        Output<List<String>> each = dag.expand("each", Input.of(Set.of("f", "b", "e", "a", "d", "c")), item -> item);
        List<Object> seen = new ArrayList<>();
        dag.task("all", each, all -> seen.addAll(all));
        run();
        assertThat(seen).containsExactly("a", "b", "c", "d", "e", "f");
    }

    @Test
    void pullsAResultAsAPrimitive() {
        List<Object> seen = new ArrayList<>();
        dag.task("count", _ -> 7)
                .then(dag.task("read", task -> seen.add(task.xcom().pull("count", long.class))));
        run();
        assertThat(seen).containsExactly(Optional.of(7L));
    }

    @Test
    void aTeardownGetsOneOutputOfItsSetupAndRunsAfterAFailure() {
        List<Long> removed = new ArrayList<>();
        Task<Order> up = dag.task("up", _ -> ORDER).asSetup().multipleOutputs();
        Step work = dag.task("work", _ -> {
            throw Stop.failedForGood("broken");
        });
        up.then(work)
                .then(dag.task("down", up.output("id", Long.class), id -> removed.add(id))
                        .asTeardown());
        assertThat(run().state()).isEqualTo(RunState.FAILED);
        assertThat(removed).containsExactly(1L);
    }
}
