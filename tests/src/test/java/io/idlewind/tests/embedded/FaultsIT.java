package io.idlewind.tests.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.cli.command.Session;
import io.idlewind.tests.cli.Patience;
import io.idlewind.tests.cli.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real faults in real processes, started through a link to an unpacked distribution. {@code -Didlewind.kills=N} sets the number of kills. */
@Timeout(value = 60, unit = TimeUnit.MINUTES)
class FaultsIT {
    private static final int KILLS = Integer.getInteger("idlewind.kills", 4);

    @TempDir
    static Path installed;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @BeforeAll
    static void unpack() throws IOException {
        Path root = Path.of(System.getProperty("idlewind.root"));
        Path lib = Files.createDirectories(installed.resolve("a distribution/lib"));
        try (Stream<Path> jars = Files.list(root.resolve("cli/target/lib"))) {
            for (Path jar : jars.toList()) {
                Files.copy(jar, lib.resolve(jar.getFileName()));
            }
        }
        Files.copy(root.resolve("idlewind"), lib.resolveSibling("idlewind"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(installed.resolve("link"), Path.of("a distribution/idlewind"));
    }

    @AfterEach
    void stopWhatIsLeft() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void killsLoseNoRunAndStartNoTryTwice() throws Exception {
        Path starts = Files.createFile(folder.resolve("starts"));
        String dag = write("""
                load:
                  default_args:
                    retries: 1000
                    retry_delay: 0
                    bash_command: echo "{{ run_id }} {{ ti.task_id }} {{ ti.try_number }}" >> '%s'; sleep 0.1
                  tasks:
                    top: {operator: BashOperator}
                    left: {operator: BashOperator, dependencies: [top]}
                    right: {operator: BashOperator, dependencies: [top]}
                    end: {operator: BashOperator, dependencies: [left, right]}
                """.formatted(starts));
        cli("deploy", dag).expect(0);
        Random random = new Random(1);
        List<String> accepted = new ArrayList<>();
        for (int kill = 0; kill < KILLS; kill++) {
            long before = Files.size(starts);
            // Every other round has two schedulers, so that one finds the other dead.
            List<Process> schedulers =
                    kill % 2 == 0 ? List.of(start("serve")) : List.of(start("serve"), start("serve"));
            for (int run = 0; run < 4; run++) {
                accepted.add(cli("trigger", "load").expect(0).out().strip());
            }
            Patience.until("tasks start", () -> Files.size(starts) > before);
            for (Process scheduler : schedulers) {
                Thread.sleep(random.nextInt(400));
                scheduler.destroyForcibly().waitFor();
            }
        }

        start("serve");

        Patience.until(
                "every run has succeeded",
                () -> cli("runs", "load", "--state=success", "--limit=100000", "--json")
                        .json()
                        .findValuesAsText("run_id")
                        .containsAll(accepted));
        assertThat(Files.readAllLines(starts)).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(accepted.size() * 4);
    }

    @Test
    void aSignalStopsChildProcessesAndLeavesARunThatResumes() throws Exception {
        Path pid = folder.resolve("pid");
        String dag = write("""
                slow:
                  tasks:
                    wait:
                      operator: BashOperator
                      retries: 1
                      retry_delay: 0
                      bash_command: test -e '%1$s' || { sleep 600 & echo $! > '%1$s.part'; mv '%1$s.part' '%1$s'; wait; }
                """.formatted(pid));
        Process run = start("run", dag, "--run-id", "one");
        Patience.until("the task runs", () -> Files.exists(pid));
        ProcessHandle child =
                ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();

        // The JVM treats SIGTERM as it does Ctrl-C's SIGINT, which a build that runs in the background ignores.
        run.destroy();

        assertThat(run.waitFor()).isEqualTo(143);
        Patience.until("the child has gone", () -> child.info().command().isEmpty());
        assertThat(Files.readString(folder.resolve("output"))).contains("repeat this command with --run-id one");
        assertThat(cli("run", dag, "--run-id", "one", "--json").expect(0).at("/tasks/wait/try_number"))
                .isEqualTo("2");
    }

    @Test
    void aFullDiskStopsTheRunClearlyAndItResumes() throws Exception {
        String dag = write(
                "chain:\n  default_args: {retries: 1, retry_delay: 0}\n  tasks:\n    t0: {operator: BashOperator, bash_command: 'true'}\n"
                        + IntStream.range(1, 60)
                                .mapToObj(i ->
                                        "    t%d: {operator: BashOperator, bash_command: 'true', dependencies: [t%d]}\n"
                                                .formatted(i, i - 1))
                                .collect(Collectors.joining()));
        assertThat(start("run", dag, "--run-id", "roomy").waitFor()).isZero();

        Process cramped =
                spawn(List.of("bash", "-c", "ulimit -f 200; exec \"$@\"", "-"), "run", dag, "--run-id", "one");

        assertThat(cramped.waitFor()).isEqualTo(3);
        assertThat(Files.readString(folder.resolve("output")))
                .contains("check that its disk has room")
                .doesNotContain("\tat ");
        cli("run", dag, "--run-id", "one").expect(0);
    }

    private String write(String dag) throws IOException {
        return Files.writeString(Files.createDirectory(folder.resolve("dags")).resolve("dag.yaml"), dag)
                .toString();
    }

    private Process start(String... arguments) throws IOException {
        return spawn(List.of(), arguments);
    }

    private Process spawn(List<String> wrapper, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(installed.resolve("link").toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        builder.environment().putAll(environment());
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private Result cli(String... arguments) {
        return Result.of(terminal -> new Session(terminal, environment()), "", arguments);
    }

    private Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("IDLEWIND_HOME", folder.resolve("home").toString());
        environment.put("XDG_CACHE_HOME", installed.resolve("cache").toString());
        return environment;
    }
}
