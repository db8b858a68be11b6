package io.idlewind.engine.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.Alert;
import io.idlewind.api.Code;
import io.idlewind.api.RunType;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.XCom;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplatesTest {
    private final FakeTask task = new FakeTask();

    @Test
    void plainTextLosesOneLineEnd() {
        assertThat(task.render("a\r\n${b}\r\n\r\n")).isEqualTo("a\n${b}\n");
    }

    // At a power of two, the shortest digits may not be those that rounding the exact value gives.
    @ParameterizedTest
    @CsvSource({"5e-324", "1e-323", "2e-323", "2.5e-323", "5.684341886080802e-14", "1e+23", "0.0001", "1200.0"})
    void floatsPrintAsInPython(String repr) {
        assertThat(task.render("{{ " + repr + " }}")).isEqualTo(repr);
    }

    @Test
    void givesAirflowsContext() {
        task.names.put("team", "data");
        task.params.putAll(Map.of("day", Map.of("__date__", "2024-01-31"), "lag", Map.of("__timedelta__", 86_400)));

        assertThat(task.render("{{ prev_ds }} {{ next_ds }} {{ tomorrow_ds_nodash }} {{ ts_nodash_with_tz }}"))
                .isEqualTo("2024-03-14 None 20240316 20240315T063045+0000");
        assertThat(task.render("{{ team }} {{ dag.folder }} {{ task_reschedule_count }} {{ params.day + params.lag }}"))
                .isEqualTo("data /dags 3 2024-02-01");
        assertThat(task.render("{{ conn.db.host }}:{{ conn.db.port }} {{ conn.db.extra }} {{ conn.get('no', 1) }}"))
                .isEqualTo("primary:5432 {\"sslmode\": \"require\"} 1");
        assertThat(
                        task.render(
                                "{{ conf.get('core', 'dags_folder') }} {{ conf.get('a', 'b', fallback=1) }} {{ macros.datetime.now() }}"))
                .isEqualTo("/dags 1 2027-01-02 03:04:05");
    }

    @Test
    void aManualRunIsItsOwnNeighbour() {
        task.type = RunType.MANUAL;

        assertThat(task.render("{{ prev_ds }} {{ next_ds }}")).isEqualTo("2024-03-15 2024-03-15");
    }

    @Test
    void callbacksSeeTheReasonAsData() {
        task.alert = new Alert(Alert.Kind.FAILURE, "load", "load failed", "exit 1");

        assertThat(task.templates().render("{{ exception }}")).isEqualTo(Code.ofData("exit 1"));
    }

    @Test
    void passesXComKeywordsByName() {
        List<XCom.Query> queries = new ArrayList<>();
        task.xcom = queries::add;

        task.render(
                "{% do ti.xcom_push(value=[1], key='k') %}{{ ti.xcom_pull(default=0, map_indexes=[1], key='k', dag_id='d', task_ids=('a',)) }}");

        assertThat(queries).containsExactly(new XCom.Query(List.of("a"), "k", List.of(1), 0, "d"));
        assertThat(task.pushed).isEqualTo(Map.of("k", List.of(1)));
    }

    @Test
    void includesAndImportsFilesHoweverTheyWereSaved() {
        task.files.put("part.sql", "\uFEFF{{ n }}\r\n{{ ds }}\r\n");
        task.files.put("lib.j2", "{% macro q(v) %}'{{ v }}'{% endmacro %}ignored");
        task.files.put("bad.sql", "\n{{ nope }}");

        assertThat(
                        task.render(
                                "{% from 'lib.j2' import q %}{% import 'lib.j2' as lib %}{% set n = 1 %}{% include 'part.sql' %}{% include 'no' ignore missing %} {{ q(1) }}{{ lib.q(2) }}"))
                .isEqualTo("1\n2024-03-15 '1''2'");
        assertThatThrownBy(() -> task.render("{% include 'bad.sql' %}"))
                .hasMessageContaining("bad.sql, line 2, {{ nope }}: 'nope' is undefined");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {{ [1 + 2, 'a', none] }} => [3,"a",null]
            {{ 1 }}{{ 2 }} => 12
            {{ '007' }} => "007"
            {{ ds }} => "2024-03-15"
            {'a': (True, -1.5)} => {"a":[true,-1.5]}
            true => "true"
            {{ logical_date }} => {"__datetime__":"2024-03-15T06:30:45+00:00"}
            """)
    void rendersNativeValues(String template, String json) throws IOException {
        assertThat(Json.VALUES.writeValueAsString(task.templates().renderNative(template)))
                .isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {{ ds => is not closed
            echo ${#items[@]} => starts a comment
            docker ps --format '{{.ID}}' => {% raw %}
            {{ ds | nope }} => no filter 'nope'
            {{ [] | select('nope') }} => no test 'nope'
            {% unless x %}{% endunless %} => no tag 'unless'
            {% if x %} => add {% endif %}
            {% for x in y %}{% if x %}{% endfor %} => add {% endif %}
            {% endif %} => closes nothing
            {% if x %}{% else %}{% elif y %}{% endif %} => out of place
            """)
    void findsProblemsWithoutRendering(String template, String problem) {
        assertThat(Templates.check(template).problems())
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void reportsEachFaultyExpressionWithItsLine() {
        assertThat(Templates.check("{# a\n #}{{ 1 + }}\n{{ fine }}\n  {{- 2 | x }}")
                        .problems())
                .map(problem -> problem.substring(0, 6))
                .containsExactly("line 2", "line 4");
    }

    @Test
    void listsLiteralPullsFromThisDag() {
        assertThat(Templates.check(
                                "{{ ti.xcom_pull('a') }}{% if ti.xcom_pull(key='k', task_ids=['b', c]) %}{{ ti.xcom_pull('d', dag_id='other') }}{% endif %}")
                        .pulledTaskIds())
                .containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {% set r = range(99999) %}{% for a in r %}{% for b in r %}{% endfor %}{% endfor %} => too many steps
            {% set l = [1] %}{% for x in l %}{% do l.append(x) %}{% endfor %} => changed while
            {% macro m() %}{{ m() }}{% endmacro %}{{ m() }} => nested more than
            {{ range(10 ** 12) | length }} => at most 100000
            {{ 'a' * 10 ** 10 }} => 16 MB
            {{ '%999999999999d' % 1 }} => 16 MB
            {% for i in range(99) %}{{ 'a' * 1000000 }}{% endfor %} => 16 MB
            {{ [0] * 10 ** 9 }} => memory limit
            {% set l = [] %}{% for i in range(99) %}{% do l.append('한' * 16000000) %}{% endfor %} => memory limit
            {{ 9 ** (9 ** 9) }} => 4300 digits
            {% set l = [] %}{% do l.append(l) %}{{ l }} => contains itself
            {{ [1] | map('string') }} => add | list
            {{ conf.get('database', 'sql_alchemy_conn') }} => may hold a secret
            {{ '{0.run_id}'.format(dag_run) }} => pass the value itself
            {% include '../x' %} => cannot contain '..'
            """)
    void refuses(String template, String reason) {
        assertThatThrownBy(() -> task.render(template))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContaining(reason);
    }

    @Test
    void stopsWhenInterrupted() {
        task.xcom = _ -> {
            Thread.currentThread().interrupt();
            return 1;
        };
        try {
            assertThatThrownBy(() -> task.render("{{ ti.xcom_pull('a') }}{{ ds }}"))
                    .hasMessageContaining("interrupted");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void threadsShareATemplateAndNoState() {
        IntStream.range(0, 500).parallel().forEach(n -> {
            FakeTask own = new FakeTask();
            own.params.put("n", n);
            assertThat(own.render("{% set l = [] %}{% do l.append(params.n) %}{{ l }}"))
                    .isEqualTo("[" + n + "]");
        });
    }
}
