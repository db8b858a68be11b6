package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.inspect.Explanation;
import io.idlewind.engine.message.RunKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PoolTest {
    @RegisterExtension
    final Scene scene = new Scene("2026-07-01T00:00:00Z");

    @Test
    void aMissingPoolIsRefusedAndNothingIsDeployed() {
        Deployment deployment = scene.load(
                "good:\n  tasks: {a: {operator: EmptyOperator}}\netl:\n  tasks: {a: {operator: EmptyOperator, pool: db}}\n");
        assertThatThrownBy(() -> scene.engine.deployer().deploy(deployment, Deployer.Mode.WITH_PAST))
                .isInstanceOf(BadInput.class)
                .hasMessage("dag.yaml:4: there is no pool 'db'; run `idlewind pools set db SLOTS`");
        assertThat(scene.engine.catalog().all()).isEmpty();
    }

    @Test
    void thePoolServesPriorityFirstAndBackfillsLast() {
        resize(0);
        scene.deploy("""
                history:
                  schedule: '@daily'
                  start_date: 2030-01-01
                  tasks: {old: {operator: EmptyOperator, pool: db, priority_weight: 100}}
                low:
                  tasks: {low: {operator: EmptyOperator, pool: db}}
                high:
                  tasks: {high: {operator: EmptyOperator, pool: db, priority_weight: 9}}
                """);
        Instant day = Instant.parse("2020-01-01T00:00:00Z");
        scene.engine
                .backfills()
                .start(new Backfill.Order(
                        "history", day, day.plus(Duration.ofDays(29)), 16, Backfill.Rerun.NONE, Map.of()));
        scene.pass("PT1M");
        RunKey low = scene.trigger("low", 1);
        scene.trigger("high", 2);
        assertThat(scene.why(low, "low"))
                .isEqualTo(new Explanation("low is waiting for pool db, which has 0 slots.", "pools set db 1"));

        resize(1);
        scene.settle();

        assertThat(scene.started).hasSize(32).startsWith("day2:high", "day1:low");
    }

    @Test
    void aWaitingSensorHoldsNoSlot() {
        resize(1);
        scene.deploy("""
                etl:
                  max_active_tasks: 1
                  tasks:
                    wait: {operator: FileSensor, filepath: /no/such/file, pool: db, priority_weight: 9}
                    work: {operator: EmptyOperator, pool: db}
                """);
        RunKey run = scene.trigger("etl", 1);
        assertThat(scene.states(run)).isEqualTo("wait=up_for_reschedule/1 work=success/1");
        assertThat(scene.engine.limiter().pools().get("db").used()).isZero();
    }

    private void resize(int slots) {
        scene.engine.limiter().resize(Claim.POOLS + "db", slots, null);
    }
}
