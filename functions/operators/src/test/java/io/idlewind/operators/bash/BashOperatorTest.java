package io.idlewind.operators.bash;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BashOperatorTest {
    @TempDir
    Path bundle;

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', commentCharacter = '!', textBlock = """
        echo one; echo two                    # two
        printf 'a\\nb'                        # b
        echo text; echo                       # ``
        exit 0                                # ``
        echo '  padded  '                     # `  padded`
        echo out; echo err >&2                # err
        false; false | true; echo on          # on
        cat; ls -A                            # ``
        seq 100000                            # 100000
        printf '\\xed\\x95'; sleep 0.1; printf '\\x9c'  # 한
        printf 'a\\xff'                       # a\uFFFD
        echo $AIRFLOW_CTX_DAG_ID $AIRFLOW_CTX_TRY_NUMBER $AIRFLOW_CTX_LOGICAL_DATE # test 1 2024-03-15T06:30:00+00:00
        """)
    void theLastLineIsTheResult(String command, String result) {
        assertThat(bash(command, "").result()).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        99 | ''                         | SKIPPED
        4  | 'skip_on_exit_code: [3, 4]' | SKIPPED
        0  | 'skip_on_exit_code: 0'     | SKIPPED
        99 | 'skip_on_exit_code: 7'     | FAILED
        99 | 'skip_on_exit_code: null'  | FAILED
        """)
    void theExitStatusDecides(int status, String keys, TaskState state) {
        assertThat(bash("exit " + status, keys).state()).isEqualTo(state);
    }

    @Test
    void envReplacesTheWorkersVariablesUnlessItIsAppended() {
        String command = "echo $(printenv my.name) $(printenv AWS_REGION)";

        assertThat(bash(command, "env: {my.name: a}").result()).isEqualTo("a");
        assertThat(bash(command, "env: {my.name: a}\nappend_env: true").result())
                .isEqualTo("a " + System.getenv("AWS_REGION"));
        assertThat(bash(command, "env: {COUNT: 3}").failure()).contains("env.COUNT is not text");
    }

    @Test
    void theCommandsVariablesDoNotDisturbItsSupervisor() {
        String env = "env: {SHELLOPTS: 'errexit:nounset', PATH: '/usr/bin:/bin', status: mine, group: ours}";

        assertThat(bash("echo $status $group", env).result()).isEqualTo("mine ours");
    }

    @Test
    void bashIsFoundWhateverPathTheCommandGets() {
        assertThat(bash("echo $PATH", "env: {PATH: /nowhere}").result()).isEqualTo("/nowhere");
    }

    @Test
    void runsInTheGivenFolder() {
        assertThat(bash("pwd", "cwd: /usr").result()).isEqualTo("/usr");
        assertThat(bash("true", "cwd: /no/such/folder\nskip_on_exit_code: 1").failure())
                .contains("cwd", "/no/such/folder");
    }

    @Test
    void decodesTheOutput() {
        TestDag.Task task = bash("printf 'caf\\xe9'", "output_encoding: latin-1");

        assertThat(task.result()).isEqualTo("café");
        assertThat(task.log()).contains("café");
    }

    @Test
    void runsAScriptFarLongerThanAnArgumentMayBe() {
        TestDag dag = new TestDag(bundle).file("job.sh", "text=" + "x".repeat(1_000_000) + "\necho $text | wc -c");

        assertThat(dag.runTask("operator: BashOperator\nbash_command: job.sh")
                        .result()
                        .toString()
                        .strip())
                .isEqualTo("1000001");
    }

    @Test
    void aFunctionCanProcessTheResult() {
        assertThat(bash("echo '[1, 2]'", "output_processor: 'lambda line: json.loads(line)'")
                        .result())
                .isEqualTo(List.of(1, 2));
    }

    @Test
    void aSensorWaitsForStatusZero() {
        String thirdTime =
                "echo >> " + bundle.resolve("checks") + "; test $(wc -l < " + bundle.resolve("checks") + ") = 3";
        Map<String, TestDag.Task> tasks = new TestDag(bundle).run("""
                waits: {operator: BashSensor, bash_command: '%s', retry_exit_code: 1}
                breaks: {operator: BashSensor, bash_command: exit 2, retry_exit_code: 1, retries: 3}
                """.formatted(thirdTime));

        assertThat(tasks.get("waits").state()).isEqualTo(TaskState.SUCCESS);
        assertThat(tasks.get("breaks").failure()).contains("status 2");
        assertThat(tasks.get("breaks").tries()).isEqualTo(1);
    }

    private TestDag.Task bash(String command, String keys) {
        return new TestDag(bundle).runTask("operator: BashOperator\nbash_command: |\n  " + command + "\n" + keys);
    }
}
