package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.common.Json;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskFilesTest extends LoaderFixture {
    private static final String NEIGHBOUR = "n: {tasks: {a: {operator: BashOperator, bash_command: one}}}\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo               | neighbour.yaml  | true
            echo               | sources/eu.yaml | true
            echo               | README.md       | true
            echo               | scripts/run.sh  | false
            echo               | data/rates.csv  | false
            echo               | dbt/schema.yml  | false
            cat neighbour.yaml | neighbour.yaml  | false
            cat neighbour.yaml | sources/eu.yaml | true
            cat sources/*.yaml | sources/eu.yaml | false
            cat $name.yaml     | sources/eu.yaml | false
            cat README.md      | README.md       | false
            echo               | notes.md        | false
            """)
    void anEditChangesOnlyTheDagsThatCouldReadTheFile(String command, String edited, boolean same) throws IOException {
        write("d.yaml", "d: {tasks: {a: {operator: BashOperator, bash_command: '" + command + "'}}}");
        write("neighbour.yaml", NEIGHBOUR);
        write("factory.yaml", "'f_{{ item.name }}': {for_each: sources/, " + ONE_TASK + "}");
        write("scripts/run.sh", "mail < notes.md");
        List.of("sources/eu.yaml", "README.md", "notes.md", "data/rates.csv", "dbt/schema.yml")
                .forEach(path -> write(path, "a: 1"));
        Graph before = stored();
        Files.writeString(folder.resolve(edited), "\n# edited", StandardOpenOption.APPEND);
        Graph after = stored();

        assertThat(after.runsAs(before)).isEqualTo(same);
        assertThat(after.dag().origin().bundle())
                .isNotEqualTo(before.dag().origin().bundle());
    }

    @Test
    void withinOneFileOnlyTheDagThatIsEditedChanges() {
        String dag = "d: {params: {rate: 0.5, big: 5000000000}, tasks: {a: {operator: EmptyOperator, retries: 1}}}";
        write("d.yaml", dag);
        Graph before = stored();
        write("d.yaml", NEIGHBOUR + dag);
        assertThat(new Graph("fresh", first(load(folder))).runsAs(before)).isTrue();
        assertThat(new Graph("alone", first(load(folder.resolve("d.yaml")))).runsAs(stored()))
                .isTrue();

        write("d.yaml", dag.replace("retries: 1", "retries: 2"));
        assertThat(stored().runsAs(before)).isFalse();
    }

    private Graph stored() {
        DagDefinition dag = first(load(folder));
        return new Graph(Graphs.hashOf(dag), Json.read(Json.write(dag), DagDefinition.class));
    }

    private static DagDefinition first(Loaded loaded) {
        assertThat(loaded.problems()).isEmpty();
        return loaded.deployment().dags().getFirst();
    }
}
