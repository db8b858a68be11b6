package io.idlewind.operators.call;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class InterpreterTest {
    private static final String JOBS = """
            import atexit, builtins, os, random, signal, subprocess, sys, time

            def meddle(ti):
                seen = [hasattr(builtins, "mark"), "MARK" in os.environ, os.getcwd() == "/", sys.argv[1:]]
                builtins.mark = os.environ["MARK"] = "1"
                os.chdir("/")
                atexit.register(os.write, 1, f"last of {ti.task_id}\\0".encode())
                return {"seen": seen, "parent": os.getppid(), "random": random.random(),
                        "id": os.environ["AIRFLOW_CTX_TASK_ID"],
                        "blocked": len(signal.pthread_sigmask(signal.SIG_BLOCK, []) & {signal.SIGTERM})}

            def leave_a_daemon():
                return subprocess.Popen(["sleep", "300"], start_new_session=True).pid

            def clean_up_when_stopped():
                signal.signal(signal.SIGTERM, lambda *_: (time.sleep(0.7), print("cleaned up"), os._exit(0)))
                print("ready")
                time.sleep(300)
            """;

    @TempDir
    Path bundle;

    @Test
    @EnabledOnOs(OS.LINUX)
    void tasksShareAnInterpreterAndNothingElse() {
        Map<String, TestDag.Task> tasks = dag().run(IntStream.range(0, 6)
                .mapToObj(i -> "t" + i + ": {operator: PythonOperator, python_callable: jobs.meddle}\n")
                .collect(Collectors.joining()));

        tasks.forEach((id, task) -> {
            assertThat(entry(task, "seen")).isEqualTo(List.of(false, false, false, List.of()));
            assertThat(entry(task, "id")).isEqualTo(id);
            assertThat(entry(task, "blocked")).isEqualTo(0);
            assertThat(task.log()).containsOnlyOnce("last of").contains("last of " + id);
        });
        assertThat(tasks.values().stream().map(task -> entry(task, "random"))).doesNotHaveDuplicates();
        assertThat(tasks.values().stream().map(task -> entry(task, "parent")).distinct())
                .hasSizeLessThan(tasks.size());
    }

    @Test
    void whatAFunctionLeavesBehindEndsWithIt() {
        Number daemon = (Number) run("jobs.leave_a_daemon").result();

        assertThat(ProcessHandle.of(daemon.longValue())
                        .flatMap(found -> found.info().command()))
                .isEmpty();
    }

    @Test
    void aFunctionThatIsStoppedMayCleanUp() {
        TestDag.Task task;
        int seconds = 1;
        do {
            task = run("jobs.clean_up_when_stopped\nexecution_timeout: " + seconds);
            seconds *= 3;
        } while (!task.log().contains("ready"));

        assertThat(task.log()).contains("cleaned up");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anInterpreterThatDiedWhileIdleCostsNoTry() {
        long interpreter = ((Number) entry(run("jobs.meddle"), "parent")).longValue();
        ProcessHandle.of(interpreter).ifPresent(idle -> idle.children().forEach(ProcessHandle::destroyForcibly));

        assertThat(run("jobs.meddle").state()).isEqualTo(TaskState.SUCCESS);
    }

    private TestDag dag() {
        return new TestDag(bundle).file("jobs.py", JOBS);
    }

    private TestDag.Task run(String callable) {
        return dag().runTask("operator: PythonOperator\npython_callable: " + callable);
    }

    private static Object entry(TestDag.Task task, String name) {
        return ((Map<?, ?>) task.result()).get(name);
    }
}
