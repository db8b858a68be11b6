package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.definition.DagDefinition;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactoriesTest extends LoaderFixture {
    @Test
    void makesADagForEachFileAndKeepsRunTimeTemplates() {
        write("sources/shop.yaml", "retries: 3\nlag: -1\ntasks: [not, a, dag]");
        write("sources/crm.json", "{\"name\": \"it's\", \"lag\": 2}");
        write("sources/web.yml", "lga: 0");
        Loaded loaded = load("""
                ingest_{{ item.lag }}:
                  for_each: sources/
                  tasks:
                    copy:
                      operator: BashOperator
                      retries: "{{ item.retries | default(1) }}"
                      bash_command: copy {{ item.name | upper }} {{ ds }} {{ macros.ds_add(ds, item.lag) }} {{ 'item.name' ~ item.name }}
                """);

        assertThat(ids(loaded)).containsExactly("ingest_-1", "ingest_2");
        assertThat(loaded.deployment().dags())
                .map(dag -> task(dag, "copy").retry().retries())
                .containsExactly(3, 1);
        assertThat(loaded.deployment().dags())
                .map(dag -> task(dag, "copy").call().arguments().get("bash_command"))
                .containsExactly(
                        "copy SHOP {{ ds }} {{ macros.ds_add(ds, -1) }} {{ 'item.name' ~ 'shop' }}",
                        "copy IT'S {{ ds }} {{ macros.ds_add(ds, 2) }} {{ 'item.name' ~ 'it\\'s' }}");
        assertThat(report(loaded))
                .containsExactly("dag.yaml:1: the item at sources/web.yml:1 has no 'lag'; did you mean 'lga'?");
    }

    @Test
    void repeatsGroupsAndTasksInsideEachOther() {
        DagDefinition dag = dag("""
                d:
                  default_args: {operator: EmptyOperator}
                  task_groups:
                    from_{{ source.name }}:
                      for_each: {shop: {tables: [orders, users]}, crm: {tables: [leads]}}
                      as: source
                      tasks:
                        - {task_id: "copy_{{ item }}", for_each: "{{ source.tables }}"}
                        - {task_id: check, dependencies: [copy_*]}
                  tasks:
                    end: {dependencies: [from_*]}
                """);

        assertThat(edges(dag))
                .hasSize(6)
                .containsEntry("from_shop.check", List.of("from_shop.copy_orders", "from_shop.copy_users"))
                .containsEntry("from_crm.check", List.of("from_crm.copy_leads"))
                .containsEntry("end", List.of("from_crm.check", "from_shop.check"));
    }

    @Test
    void anInnerItemHidesAnOuterOne() {
        DagDefinition dag = dag(
                "d_{{ item.name }}: {for_each: {a: {parts: [1, 2]}}, tasks: {'t{{ item }}': {for_each: '{{ item.parts }}', operator: EmptyOperator}}}");

        assertThat(edges(dag)).containsOnlyKeys("t1", "t2");
    }

    @Test
    void refusesNamesThatDoNotDiffer() {
        assertThat(report("d: {for_each: [a, b], " + ONE_TASK + "}"))
                .singleElement()
                .asString()
                .contains("more than one DAG 'd'");
    }

    @Test
    void refusesAFactoryThatOutgrowsTheLimit() {
        String items = IntStream.range(0, 100).boxed().toList().toString();
        Loaded loaded = load(
                "d{{ item }}: {for_each: " + items + ", description: " + "x".repeat(200_000) + ", " + ONE_TASK + "}");

        assertThat(ids(loaded)).isEmpty();
        assertThat(report(loaded)).singleElement().asString().contains("passes the limit of 16 MB");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {{ item.day | default(ds) }} => {{ [][0] | default(ds) }}
            {{ item.name | default(params.name) }} => {{ 'a' | default(params.name) }}
            {{ item.day | default('x') | replace('x', ds) }} => {{ [][0] | default('x') | replace('x', ds) }}
            {% if item.day is defined %}x{% endif %} => {% if [][0] is defined %}x{% endif %}
            n={{ item.day | default(-1.5) }} {{ item.day | default(true) }} => n=-1.5 true
            """)
    void leavesAFallbackThatIsNoConstantForTheTaskToRender(String written, String left) {
        assertThat(task("for_each: [{name: a}], operator: BashOperator, bash_command: \"" + written + "\"")
                        .call()
                        .arguments())
                .containsEntry("bash_command", left);
    }

    @Test
    void takesABackwardRangeInAPatternForText() {
        assertThat(report("d: {for_each: '*[z-a]', " + ONE_TASK + "}"))
                .singleElement()
                .asString()
                .contains("finds no YAML or JSON file");
        assertThat(report("d: {tasks: {a: {operator: EmptyOperator, dependencies: '*[z-a]'}}}"))
                .singleElement()
                .asString()
                .contains("no task or group matches");
    }
}
