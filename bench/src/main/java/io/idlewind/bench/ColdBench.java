package io.idlewind.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Measures whole processes, started through the launcher. */
record ColdBench(Path launcher, Path folder) {
    private static final Workload THREE_TASKS = Workload.named("chain-3");
    private static final Duration QUIET = Duration.ofSeconds(10);

    /** From the start of the process to its exit, with the store and the class archive in place. */
    Figure coldStart(int repetitions) throws IOException, InterruptedException {
        String dag = THREE_TASKS.write(folder, Body.EMPTY).toString();
        complete("run", dag);
        complete("run", dag);
        double load = Figure.load();
        List<Double> samples = new ArrayList<>();
        for (int i = 0; i < repetitions; i++) {
            long start = System.nanoTime();
            complete("run", dag);
            samples.add((System.nanoTime() - start) / 1e6);
        }
        return new Figure("cold-start", "start_to_first_run_end", "ms", samples, load, "idlewind run, to its exit");
    }

    /** The proportional set size of {@code serve}, some time after one run. Linux only. */
    Figure idleMemory() throws IOException, InterruptedException {
        double load = Figure.load();
        String dag = THREE_TASKS.write(folder, Body.EMPTY).toString();
        complete("deploy", dag);
        Process serve = start("serve", dag, "--port", "0");
        try {
            complete("trigger", THREE_TASKS.dagId(), "--wait");
            Thread.sleep(QUIET);
            double kibibytes = 0;
            for (ProcessHandle process : Stream.concat(Stream.of(serve.toHandle()), serve.descendants())
                    .toList()) {
                kibibytes += Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "smaps_rollup")).stream()
                        .filter(line -> line.startsWith("Pss:"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum();
            }
            return new Figure(
                    "idle-memory", "pss", "MiB", List.of(kibibytes / 1024), load, "idlewind serve, with its console");
        } finally {
            serve.destroy();
            serve.waitFor();
        }
    }

    private void complete(String... arguments) throws IOException, InterruptedException {
        if (start(arguments).waitFor() != 0) {
            throw new IllegalStateException(
                    "idlewind " + arguments[0] + " failed:\n" + Files.readString(folder.resolve("stderr")));
        }
    }

    private Process start(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList());
        builder.environment().put("IDLEWIND_HOME", folder.resolve("cold-home").toString());
        return builder.redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.appendTo(folder.resolve("stderr").toFile()))
                .start();
    }
}
