package io.idlewind.bench;

import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Runs the workloads named by the arguments, and prints a line of JSON for each. {@code bench/run} starts it. */
public final class Main {
    private static final String AWS = "aws-";
    private static final List<String> COLD = List.of("cold-start", "idle-memory");
    private static final List<String> ALL =
            List.of("cold-start", "idle-memory", "latency", "chain-100", "fanout-1000", "many-runs");

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        List<String> names = arguments.length == 0 ? ALL : List.of(arguments);
        Path folder = Files.createTempDirectory(
                Files.createDirectories(Path.of(setting("BENCH_TMP", "/var/tmp"))), "idlewind-bench-");
        int status = 0;
        try {
            measure(names, folder);
        } catch (BadInput e) {
            System.err.println(e.getMessage());
            status = 2;
        } finally {
            Bundles.remove(folder);
        }
        System.exit(status);
    }

    private static void measure(List<String> names, Path folder) throws Exception {
        List<Workload> warm = names.stream()
                .filter(name -> !COLD.contains(name) && !name.startsWith(AWS))
                .map(Workload::named)
                .toList();
        int repetitions = Integer.parseInt(setting("BENCH_REPS", "3"));
        Path root = Path.of(System.getProperty("idlewind.root"));
        for (String name : names) {
            if (name.startsWith(AWS)) {
                new AwsBench(root, folder).count(Workload.named(name.substring(AWS.length())));
            }
        }
        ColdBench cold = new ColdBench(root.resolve("idlewind"), folder);
        if (names.contains("cold-start")) {
            cold.coldStart(repetitions).print();
        }
        if (names.contains("idle-memory")) {
            cold.idleMemory().print();
        }
        if (!warm.isEmpty()) {
            try (WarmBench bench = new WarmBench(
                    folder, Body.valueOf(setting("BENCH_TASKS", "java").toUpperCase(Locale.ROOT)))) {
                bench.warmUp(Duration.ofSeconds(Integer.parseInt(setting("BENCH_WARMUP_S", "20"))));
                for (Workload workload : warm) {
                    bench.measure(workload, repetitions).print();
                }
            }
        }
    }

    private static String setting(String name, String fallback) {
        return System.getenv().getOrDefault(name, fallback);
    }
}
