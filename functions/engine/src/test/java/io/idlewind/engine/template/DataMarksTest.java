package io.idlewind.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.Code;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataMarksTest {
    private final FakeTask task = new FakeTask();

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            echo {{ ds }} {{ params.own }} {{ var.value.stage }} => echo 2024-03-15 mine dev
            {{ params.x }} {{ dag_run.conf['x'] }} {{ params.event }} => «a;b» «a;b» «e»
            {{ run_id }} {{ ti.run_id }} {{ dag_run.run_id }} => «run-1» «run-1» «run-1»
            {{ ti.xcom_pull('up') }} {{ ti.xcom_pull('absent', default='d') }} => «pulled» d
            {{ dag_run.conf.get('x', 'd') }} {{ dag_run.conf.get('absent', 'd') }} => «a;b» d
            {{ 'yes' if params.x else 'no' }} {{ {'a;b': 'chosen'}[params.x] }} => yes chosen
            {{ params.x | upper }} {{ params.x.split(';')[1] }} {{ params.x[1:] }} => «A;B» «b» «;b»
            {{ 'p' ~ params.x + 's' }} {{ '%s!' % params.x }} {{ '{}'.format(params.x) }} => p«a;b»s «a;b!» «a;b»
            {{ 'X'.replace('X', params.x) }} {{ ds | replace('-', params.x, 1) }} => «a;b» «2024a;b03-15»
            {{ params.list | join(' ') }} {{ ','.join(params.list) }} => «1» «2» «1»,«2»
            {{ ['own', params.x] | map('upper') | join('-') }} {{ [params.x] }} => OWN-«A;B» «['a;b']»
            {% for k, v in params.map.items() %}{{ k }}={{ v }}{% endfor %} => «k»=«v»
            {% for k in params if k == 'x' %}{{ k }}{% endfor %} => «x»
            {% set y = params.x %}{% set z %}<{{ y }}>{% endset %}{{ z }} {{ z | lower }} => <«a;b»> «<a;b>»
            {% macro m(v) %}({{ v }}){% endmacro %}{{ m(params.x) }}{{ m('own') }} => («a;b»)(own)
            {% set l = [] %}{% do l.append(params.x) %}{{ l[0] }} => «a;b»
            {% set n = namespace() %}{% set n.v = params.x %}{{ [n] | map(attribute='v') | first }} => «a;b»
            {% set d = {} %}{% do d.update(params.map) %}{{ d | first }} {{ d.k }} => «k» «v»
            {{ logical_date.strftime(params.x) }} {{ macros.json.loads(params.list | tojson)[0] }} => «a;b» «1»
            {{ params.x | safe }} {{ params.x | upper | safe }} {{ params.x | safe | upper }} => a;b A;B «A;B»
            {{ [params.x] | map(params.filter) | first }} => «a;b»
            [{{ params.empty }}] => [«»]
            """)
    void marksWhatDerivesFromOutside(String template, String expected) {
        task.params.putAll(Map.of("own", "mine", "x", "default", "event", "e"));
        task.dataParams.add("event");
        task.conf.putAll(
                Map.of("x", "a;b", "list", List.of("1", "2"), "map", Map.of("k", "v"), "empty", "", "filter", "safe"));
        task.variables.put("stage", "dev");
        task.xcom = query -> "up".equals(query.taskIds()) ? "pulled" : query.fallback();

        assertThat(task.templates().render(template).pieces().stream()
                        .map(piece -> piece.data() ? "«" + piece.text() + "»" : piece.text())
                        .collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    @Property(seed = "1", tries = 200)
    void anyConfTextArrivesUnchangedAsOnePieceOfData(@ForAll String text) {
        task.conf.put("x", "{{ ds }}" + text);

        assertThat(task.templates()
                        .render("{% set y = dag_run.conf.x %}echo {{ y ~ '!' }}")
                        .pieces())
                .containsExactly(
                        new Code.Piece("echo ", false),
                        new Code.Piece("{{ ds }}" + text, true),
                        new Code.Piece("!", false));
    }
}
