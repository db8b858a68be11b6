package io.idlewind.bench;

import io.idlewind.cli.embedded.EmbeddedRuntime;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Times workloads on the embedded runtime, as {@code serve} runs it: every commit is synced to the disk. */
final class WarmBench implements AutoCloseable {
    private static final int LATENCY_SAMPLES = 31;

    private final Path folder;
    private final Body body;
    private final EmbeddedRuntime runtime;
    private final ExecutorService clients = Executors.newFixedThreadPool(8);
    private final Set<String> deployed = new HashSet<>();
    private final AtomicLong requests = new AtomicLong(System.currentTimeMillis() * 1000);

    WarmBench(Path folder, Body body) {
        this.folder = folder;
        this.body = body;
        runtime = new EmbeddedRuntime(
                folder.resolve("home"), System.getenv(), EmbeddedRuntime.DEFAULT_WORKERS, System.err::println);
        runtime.serve();
    }

    void warmUp(Duration duration) throws Exception {
        Instant until = Instant.now().plus(duration);
        while (Instant.now().isBefore(until)) {
            for (String name : List.of("many-runs-20", "chain-20", "fanout-50")) {
                sample(Workload.named(name));
            }
        }
    }

    Figure measure(Workload workload, int repetitions) throws Exception {
        boolean latency = workload.name().equals("latency");
        boolean chain = workload.name().startsWith("chain");
        if (body != Body.JAVA && (latency || workload.shape() == Workload.Shape.MAP)) {
            throw new BadInput(workload.name() + " is measured with Java tasks only");
        }
        double load = Figure.load();
        List<Double> samples = new ArrayList<>();
        for (int i = 0; i < (latency ? LATENCY_SAMPLES : repetitions); i++) {
            Thread.sleep(latency ? ThreadLocalRandom.current().nextInt(100, 200) : 1000);
            Sample sample = sample(workload);
            samples.add(
                    latency
                            ? sample.millisToLastTask()
                            : chain ? sample.millis() / workload.tasks() : workload.tasks() * 1000 / sample.millis());
        }
        return new Figure(
                workload.name(),
                latency ? "trigger_to_first_task" : chain ? "per_hop" : "throughput",
                latency || chain ? "ms" : "tasks/s",
                samples,
                load,
                "tasks=" + body.name().toLowerCase(Locale.ROOT) + " sqlite=WAL sync=every-commit workers="
                        + EmbeddedRuntime.DEFAULT_WORKERS);
    }

    @Override
    public void close() {
        clients.shutdownNow();
        runtime.close();
    }

    private record Sample(double millis, double millisToLastTask) {}

    private Sample sample(Workload workload) throws Exception {
        if (deployed.add(workload.dagId())) {
            runtime.engine().deployer().deploy(workload.load(folder, body), Deployer.Mode.FROM_NOW);
        }
        Noop.CALLS.set(0);
        List<Run> ended = new ArrayList<>();
        long start = System.nanoTime();
        if (workload.runs() == 1) {
            ended.add(runtime.await(trigger(workload)));
        } else {
            List<Future<RunKey>> triggered = Stream.generate(() -> clients.submit(() -> trigger(workload)))
                    .limit(workload.runs())
                    .toList();
            for (Future<RunKey> run : triggered) {
                ended.add(runtime.await(run.get()));
            }
        }
        long end = System.nanoTime();

        int succeeded = ended.stream()
                .mapToInt(run -> run.board().census().of(Phase.SUCCESS))
                .sum();
        if (succeeded != workload.tasks() || (body == Body.JAVA && Noop.CALLS.get() != succeeded)) {
            throw new IllegalStateException(workload.name() + ": " + succeeded + " tasks succeeded and " + Noop.CALLS
                    + " bodies ran, not " + workload.tasks());
        }
        return new Sample((end - start) / 1e6, (Noop.LAST_CALL_NANOS.get() - start) / 1e6);
    }

    private RunKey trigger(Workload workload) {
        String id = "run" + requests.incrementAndGet();
        return runtime.engine()
                .triggers()
                .fire(new Trigger(workload.dagId(), id, null, Map.of()), id)
                .run();
    }
}
