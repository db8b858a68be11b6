package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.RunState;
import io.idlewind.aws.Stack;
import io.idlewind.aws.emulator.Pump;
import io.idlewind.aws.emulator.RequestCounter;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.message.RunKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a short task costs on AWS, besides a constant for each run: the difference between two sizes of a DAG. */
class BudgetTest {
    private record Cost(double writeUnits, double queueRequests) {}

    @TempDir
    Path folder;

    private final RequestCounter counter = new RequestCounter();

    @Test
    void aChainedTaskCostsThreeWriteUnitsAndNoQueueTrip() throws IOException {
        Cost cost = costOfATask(task -> "t" + (task - 1));

        assertThat(cost.writeUnits()).isBetween(1.0, 3.0);
        assertThat(cost.queueRequests()).isZero();
    }

    @Test
    void aFannedOutTaskCostsFourWriteUnitsAndFourQueueRequests() throws IOException {
        Cost cost = costOfATask(_ -> "t0");

        assertThat(cost.writeUnits()).isBetween(1.0, 4.0);
        assertThat(cost.queueRequests()).isBetween(1.0, 4.0);
    }

    private Cost costOfATask(Function<Integer, String> upstream) throws IOException {
        Stack stack = Stack.named(
                Emulator.newStack(Map.of()).name(), Emulator.clients().observedBy(counter));
        RequestCounter.Counts small = run(stack, 20, upstream);
        RequestCounter.Counts large = run(stack, 60, upstream);
        Cost cost = new Cost(
                (large.writeUnits() - small.writeUnits()) / 40.0, (large.of("sqs:") - small.of("sqs:")) / 40.0);
        System.out.println(cost + " from " + small + " and " + large);
        return cost;
    }

    private RequestCounter.Counts run(Stack stack, int tasks, Function<Integer, String> upstream) throws IOException {
        String yaml = IntStream.rangeClosed(0, tasks)
                .mapToObj(i -> "    t%d: {operator: BashOperator, bash_command: ':', dependencies: [%s]}\n"
                        .formatted(i, i == 0 ? "" : upstream.apply(i)))
                .collect(Collectors.joining("", "budget:\n  tasks:\n", ""));
        Engine engine = new Engine(stack.ports(Emulator.host(folder.resolve("work"))));
        Path file = Files.writeString(folder.resolve("budget.yaml"), yaml);
        engine.deployer()
                .deploy(new DagLoader(Map.of(), Instant.now()).load(file).deployment(), Deployer.Mode.RUN_ONLY);
        counter.take();

        RunKey run = engine.triggers()
                .fire(new Trigger("budget", "r" + tasks, null, Map.of()), "request")
                .run();
        new Pump(stack, engine).drain();

        RequestCounter.Counts counts = counter.take();
        assertThat(engine.inspector().run(run).state()).isEqualTo(RunState.SUCCESS);
        return counts;
    }
}
