package io.idlewind.operators.bash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.operators.TestDag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text full of shell syntax goes from a trigger or XCom, through templates, into a real bash. */
class DataStaysDataTest {
    private static final String SYNTAX = "it's \"a\" $(touch ran) `touch ran`; touch ran";
    private static final String TEXT = SYNTAX + " $HOME * \\ {{ 7 * 7 }} 한글\nEND\ntouch ran\n'\"x";
    /** Of the characters that a run id may have, only this one means something to the shell. */
    private static final String RUN_ID = "~";

    /** Each prints its value in the four places, to a file named after the task. */
    private static final String SCRIPT = """
            {
            printf '<%s>' VALUE 'VALUE' "VALUE"
            cat <<END
            <VALUE>
            END
            cat <<'END'
            <VALUE>
            END
            } > {{ ti.task_id }}
            """;

    @TempDir
    Path bundle;

    @TempDir
    Path out;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void arrivesAsItWasGiven(boolean nativeRendering) throws IOException {
        Map<String, String> routes = new LinkedHashMap<>();
        routes.put("conf", "{{ dag_run.conf.text }}");
        routes.put("param", "{{ params.text }}");
        routes.put("xcom", "{{ ti.xcom_pull('source')[0] }}");
        routes.put("filtered", "{{ params.text | trim | replace('z', 'y') | default('none') }}");
        routes.put("formatted", "{{ '{}'.format(params.text) }}");
        routes.put("assigned", "{% set v = '' ~ params.text %}{{ v }}");
        routes.put("captured", "{% set v %}{{ params.text }}{% endset %}{{ v }}");
        routes.put("looped", "{% for v in ti.xcom_pull('source') %}{{ v }}{% endfor %}");
        routes.put("joined", "{{ ti.xcom_pull('source') | join(',') }}");
        routes.put("key", "{% for k in dag_run.conf.byName %}{{ k }}{% endfor %}");
        routes.put("macro", "{% macro show(v) %}{{ v }}{% endmacro %}{{ show(params.text) }}");
        routes.put("argument", "{{ task.env.TEXT }}");
        routes.put("run", "{{ run_id }}");
        StringBuilder tasks = new StringBuilder("""
                source: {operator: PythonOperator, python_callable: "lambda params: [params['text']]"}
                envs: {operator: PythonOperator, python_callable: "lambda params: [{'TEXT': params['text']}]"}
                mapped: {operator: BashOperator, bash_command: mapped.sh, expand: {env: envs.output}}
                env: {operator: BashOperator, bash_command: 'echo -n "$TEXT" > env'}
                item: {operator: BashOperator, bash_command: item.sh, task_group_name: each}
                """);
        TestDag dag = new TestDag(bundle)
                .runId(RUN_ID)
                .conf("text", TEXT)
                .conf("byName", Map.of(TEXT, 1))
                .file("mapped.sh", SCRIPT.replace("VALUE", "{{ task.env.TEXT }}"))
                .file("item.sh", SCRIPT.replace("VALUE", "{{ params.item }}"))
                .keys("render_template_as_native_obj: " + nativeRendering)
                .keys("params: {text: plain}")
                .keys("task_groups: {each: {expand: {item: source.output}}}")
                .keys("default_args: {cwd: '" + out + "', append_env: true, env: {TEXT: '{{ params.text }}'}}");
        routes.forEach((id, value) -> {
            dag.file(id + ".sh", SCRIPT.replace("VALUE", value));
            tasks.append("%s: {operator: BashOperator, bash_command: %<s.sh, dependencies: [source]}\n".formatted(id));
        });

        dag.run(tasks.toString()).values().forEach(TestDag.Task::result);

        routes.put("mapped", "");
        routes.put("each.item", "");
        for (String id : routes.keySet()) {
            String shown = "<" + (id.equals("run") ? RUN_ID : TEXT) + ">";
            assertThat(Files.readString(out.resolve(id))).as(id).isEqualTo(shown.repeat(4) + "\n" + shown + "\n");
        }
        assertThat(Files.readString(out.resolve("env"))).isEqualTo(TEXT);
        assertThat(out.resolve("ran")).doesNotExist();
    }

    @Test
    void cannotBeARunId() {
        assertThatThrownBy(() -> new TestDag(bundle).runId(SYNTAX).runTask("operator: EmptyOperator"))
                .hasMessageContaining("a run id is");
    }

    @Test
    void isRefusedWhereItWouldBeRun() {
        List<String> commands =
                List.of("eval {{ params.text }}", "sh -c 'echo {{ task.env.ID }}'", "{{ params.text | lower }}");
        TestDag dag = new TestDag(bundle).conf("text", TEXT);
        StringBuilder tasks = new StringBuilder();
        for (int i = 0; i < commands.size(); i++) {
            dag.file(i + ".sh", "touch ran\n" + commands.get(i));
            tasks.append(
                    "t%d: {operator: BashOperator, bash_command: %<d.sh, cwd: '%s', env: {ID: '{{ params.text }}'}}\n"
                            .formatted(i, out));
        }

        assertThat(dag.run(tasks.toString()).values())
                .hasSize(3)
                .allSatisfy(task -> assertThat(task.failure()).contains("line 2"));
        assertThat(out).isEmptyDirectory();
    }
}
