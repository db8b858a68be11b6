package io.idlewind.testkit;

import static io.idlewind.api.TaskState.SKIPPED;
import static io.idlewind.api.TaskState.UPSTREAM_FAILED;
import static io.idlewind.api.TaskState.UP_FOR_RETRY;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.Alert;
import io.idlewind.api.dag.Callback;
import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.DagBuilder;
import io.idlewind.api.dag.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DagTesterTest {
    private static final Instant BEFORE_SIX = Instant.parse("2027-03-01T05:59:00Z");

    record Order(long cents) {
        static Long sum(List<Order> orders) {
            return orders.stream().mapToLong(Order::cents).sum();
        }
    }

    private final List<Long> ledger = new ArrayList<>();

    @Test
    void aTaskDoesNotFallBackOnTheDevelopersAwsCredentials() {
        DagBuilder dag = Dag.builder("upload");
        dag.task("put", task -> task.findConnection("aws_default").isPresent());
        DagTester tester = DagTester.of(dag.build());

        tester.run().assertFailed().assertLogged("put", "does not use your own AWS credentials");
        tester.connection("aws_default", "aws://").run().assertResult("put", true);
    }

    private void publish(Long revenue) {
        ledger.add(revenue);
    }

    private Dag dailyRevenue(Function<Instant, List<Order>> shop) {
        DagBuilder dag = Dag.builder("daily_revenue").schedule("0 6 * * *").retries(2, ofMinutes(10));
        Output<List<Order>> orders = dag.task("extract", task -> shop.apply(task.logicalDate()));
        dag.sensor("open", task -> !task.now().isBefore(task.logicalDate().plus(ofMinutes(5))))
                .then(dag.empty("ready"));
        Output<Long> revenue = dag.task("total", orders, Order::sum);
        dag.task("publish", revenue, this::publish).timeout(ofMinutes(2));
        return dag.on(Alert.Kind.FAILURE, Callback.notifier("SlackWebhookNotifier", Map.of("text", "down")))
                .build();
    }

    private Dag flakyEveryMorning() {
        Set<Instant> asked = new HashSet<>();
        return dailyRevenue(day -> {
            if (asked.add(day)) {
                throw new IllegalStateException("the shop is down");
            }
            return List.of(new Order(40), new Order(2));
        });
    }

    @Test
    void retriesOnTheVirtualClockWithTheTestsOwnFakes() {
        DagTester tester = DagTester.of(flakyEveryMorning(), BEFORE_SIX).advance(ofMinutes(1));
        assertThat(tester.lastRun().stateOf("extract")).isEqualTo(UP_FOR_RETRY);
        assertThatThrownBy(tester.lastRun()::assertSucceeded)
                .hasMessageContainingAll("extract=up_for_retry", "the shop is down");

        tester.advance(ofMinutes(10)).lastRun().assertSucceeded().assertResult("total", 42);
        assertThat(ledger).containsExactly(42L);
    }

    @Test
    void runsAMonthOfSchedulesRetriesAndSensors() {
        DagTester tester = DagTester.of(flakyEveryMorning(), BEFORE_SIX).advance(ofDays(31));
        assertThat(tester.runs())
                .hasSize(31)
                .allSatisfy(run ->
                        assertThat(run.assertSucceeded().triesOf("extract")).isEqualTo(2));
        assertThat(ledger).hasSize(31);
    }

    @Test
    void stubsAnswerInTurnAndAlertsAreKeptUnsent() {
        DagTester tester = DagTester.of(flakyEveryMorning());
        Stub extract = tester.stub("extract")
                .fails("one")
                .returns(List.of(new Order(7)))
                .fails("for ever");
        tester.run().assertResult("total", 7).assertLogged("extract", "one");
        tester.run().assertFailed().assertState("total", UPSTREAM_FAILED);

        assertThat(extract.calls()).isEqualTo(5);
        assertThat(tester.alerts()).extracting(Alert::kind).containsExactly(Alert.Kind.FAILURE);
        assertThat(tester.warnings()).isEmpty();
        assertThatThrownBy(() -> tester.stub("extrct")).hasMessageContaining("no task 'extrct'");
    }

    @Test
    void runsYamlWithVariablesPoolsAndAStubbedBranch(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("etl.yaml"), """
                etl:
                  tasks:
                    pick: {operator: BranchOperator, follow: b}
                    a: {operator: BashOperator, bash_command: 'echo {{ var.value.who }} {{ conn.db.host }}', pool: db, dependencies: [pick]}
                    b: {operator: EmptyOperator, dependencies: [pick]}
                """);
        try (DagTester tester = DagTester.of(file).variable("who", "ada").connection("db", "postgres://shop/x")) {
            tester.stub("pick").returns("a");
            tester.run().assertResult("a", "ada shop").assertState("b", SKIPPED);
        }
    }
}
