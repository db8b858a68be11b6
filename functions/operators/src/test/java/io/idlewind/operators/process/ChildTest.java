package io.idlewind.operators.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ChildTest {
    /** Leaves processes that are hard to end, each of which notes its id. */
    private static final String STRAGGLERS = """
            linger() { bash -c 'echo $$ >> "$1"; exec sleep 300' _ "$NOTES"; }
            linger &
            ( (linger &) & )
            (trap '' TERM; linger) &
            (set -m; (trap '' TERM; linger) >/dev/null 2>&1 &)
            (env -i NOTES="$NOTES" "$BASH" -c 'echo $$ >> "$NOTES"; exec sleep 300' &)
            python3 -c 'import os, subprocess as s; print(s.Popen(["sleep", "300"], start_new_session=True, stdout=s.DEVNULL).pid)' >> "$NOTES"
            until [ $(wc -l < "$NOTES") = 6 ]; do sleep 0.05; done 2>/dev/null
            """;

    @TempDir
    Path bundle;

    @TempDir
    Path outside;

    @Test
    void whatACommandLeavesBehindEndsWithIt() throws IOException {
        assertThat(new TestDag(bundle)
                        .file("job.sh", STRAGGLERS + "echo done")
                        .runTask(job())
                        .result())
                .isEqualTo("done");

        assertThat(noted()).hasSize(6).noneMatch(ChildTest::runs);
    }

    @Test
    void soDoesADaemonThatAShortCommandStarted() throws IOException {
        TestDag dag = new TestDag(bundle).file("job.sh", "set -m; sleep 300 >/dev/null 2>&1 & echo $! > \"$NOTES\"");

        assertThat(dag.runTask(job()).state()).isEqualTo(TaskState.SUCCESS);
        assertThat(noted()).hasSize(1).noneMatch(ChildTest::runs);
    }

    @Test
    void anInterruptionEndsEverythingAfterLettingItCleanUp() throws Exception {
        // The timeout must not come before the processes are there, however slow the machine.
        TestDag dag = new TestDag(bundle)
                .file("job.sh", "trap 'echo cleaned up; exit' TERM\n" + STRAGGLERS + "sleep 300 & wait");
        TestDag.Task task;
        int seconds = 1;
        do {
            Files.deleteIfExists(outside.resolve("notes"));
            task = dag.runTask(job() + "execution_timeout: " + seconds);
            seconds *= 3;
        } while (noted().size() < 6);

        assertThat(task.failure()).contains("execution_timeout");
        assertThat(task.log().lines()).contains("cleaned up");
        assertThat(noted()).noneMatch(ChildTest::runs);
    }

    @Test
    void nothingRunsOnAfterTheWorkerIsKilled() throws Exception {
        new TestDag(bundle).file("job.sh", STRAGGLERS + "sleep 300");
        Process worker = worker(job(), Map.of());
        try {
            while (noted().size() < 6 && worker.isAlive()) {
                Thread.sleep(50);
            }
            assertThat(noted()).hasSize(6).allMatch(ChildTest::runs);
        } finally {
            worker.destroyForcibly();
        }

        while (noted().stream().anyMatch(ChildTest::runs)) {
            Thread.sleep(50);
        }
    }

    @Test
    void aHelperThatIsStillWritingMayFinish() {
        TestDag dag = new TestDag(bundle).file("job.sh", "exec > >(cat); echo last");

        assertThat(dag.runTask(job()).result()).isEqualTo("last");
    }

    @Test
    void textArrivesIntactAndInheritedSecretsAreMaskedUnderTheCLocale() throws Exception {
        new TestDag(bundle).file("job.sh", """
                echo "한글 $GREETING"
                printenv AIRFLOW_CONN_DB AIRFLOW_VAR_API_KEY AIRFLOW_VAR_STAGE MY_PASSWORD TOKENIZERS_PARALLELISM
                printenv AIRFLOW_CONN_DB | cut -d: -f3 | cut -d@ -f1
                """);
        Process worker = worker(
                "operator: BashOperator\nbash_command: job.sh\nappend_env: true\nenv: {GREETING: \"caf\\xe9 'x'\"}",
                Map.of(
                        "LC_ALL", "C",
                        "AIRFLOW_CONN_DB", "postgres://etl:hunter22@db/shop",
                        "AIRFLOW_VAR_API_KEY", "key-1234",
                        "AIRFLOW_VAR_STAGE", "production",
                        "MY_PASSWORD", "swordfish",
                        "TOKENIZERS_PARALLELISM", "false"));

        assertThat(new String(worker.getInputStream().readAllBytes(), UTF_8))
                .contains("한글 café 'x'\n***\n***\nproduction\n***\nfalse\n***\n");
    }

    @Test
    void pythonFindsAPackageThatAnEarlierTaskInstalled() throws Exception {
        new TestDag(bundle).file("jobs.py", """
                import os, site

                def install_then_use():
                    if os.path.exists(site.USER_SITE):
                        return print("found", __import__("fresh").__name__)
                    os.makedirs(site.USER_SITE + "/elsewhere")
                    open(site.USER_SITE + "/elsewhere/fresh.py", "w").close()
                    with open(site.USER_SITE + "/fresh.pth", "w") as paths:
                        paths.write("elsewhere")
                    raise RuntimeError("installed")
                """);
        Process worker = worker(
                "operator: PythonOperator\npython_callable: jobs.install_then_use\nretries: 1",
                Map.of("PYTHONUSERBASE", outside.resolve("user").toString()));

        assertThat(new String(worker.getInputStream().readAllBytes(), UTF_8)).contains("found fresh");
    }

    @Test
    void onLambdaPythonStartsInAnEmptyFolderOfItsOwn() throws Exception {
        Process worker = worker(
                "operator: PythonOperator\npython_callable: 'lambda: print(\"holds\", os.listdir())'",
                Map.of("LAMBDA_TASK_ROOT", "/var/task"));

        assertThat(new String(worker.getInputStream().readAllBytes(), UTF_8)).contains("holds []");
    }

    private String job() {
        return "operator: BashOperator\nbash_command: job.sh\nappend_env: true\nenv: {NOTES: '"
                + outside.resolve("notes") + "'}\n";
    }

    private List<Long> noted() throws IOException {
        Path notes = outside.resolve("notes");
        return Files.exists(notes)
                ? Files.readAllLines(notes).stream().map(Long::valueOf).toList()
                : List.of();
    }

    /** A dead process that nobody has reaped yet has no command. */
    private static boolean runs(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    private Process worker(String task, Map<String, String> environment) throws IOException {
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + outside,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Worker.class.getName(),
                        bundle.toString(),
                        task)
                .redirectErrorStream(true);
        java.environment().putAll(environment);
        return java.start();
    }

    /** Runs one task in a JVM of its own, and prints its log. */
    static final class Worker {
        private Worker() {}

        public static void main(String[] arguments) throws IOException {
            TestDag dag = new TestDag(Path.of(arguments[0]));
            System.getenv().forEach(dag::environment);
            System.out.write(dag.runTask(arguments[1]).log().getBytes(UTF_8));
            System.out.flush();
        }
    }
}
