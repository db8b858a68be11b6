package io.idlewind.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamplesTest {
    /** Worked out from the sample apart from the example's code. */
    static final List<String> MONTHLY_AVERAGES =
            List.of("month,average", "2024-01,15080.37", "2024-02,14773.08", "2024-03,14286.29");

    @TempDir
    Path scratch;

    private Cli cli;

    @BeforeEach
    void open() {
        cli = new Cli(scratch);
    }

    private Cli.Result run(String example, String... options) {
        return cli.call(Stream.concat(Stream.of("run", Cli.EXAMPLES.resolve(example)), Stream.of(options))
                .toArray());
    }

    @Test
    void xcom() {
        Cli.Result run = run("xcom");
        assertThat(Stream.of("pull", "sum", "average").map(run::resultOf))
                .containsExactly("\"the colour is teal\"", "42", "19.5");
    }

    @Test
    void tableList() {
        assertThat(run("table-list", "--dag", "copy_products", "-l", "2024-03-15")
                        .resultOf("load"))
                .contains("merged products/2024-03-15.csv on sku");
    }

    @Test
    void customSensor() throws IOException {
        for (String name : List.of("a.csv", "b.csv", "c.txt")) {
            Files.createFile(scratch.resolve(name));
        }
        cli.environment.put("AIRFLOW_CONN_INBOX", Json.write(Map.of("extra", Map.of("location", scratch.toString()))));
        assertThat(run("custom-sensor").resultOf("report")).contains("2 files have arrived");
    }

    @Test
    void nestedGroups() {
        Cli.Result run = run("nested-groups");
        assertThat(run.resultOf("europe.load")).isEqualTo("\"europe.extract\"");
        assertThat(run.resultOf("europe.nordics.load")).isEqualTo("\"europe.nordics.extract\"");
    }

    @ParameterizedTest
    @CsvSource({"0, nothing", "500, insert", "5000000, bulk_copy"})
    void branch(int rows, String taken) {
        Cli.Result run = run("branch", "--conf", "{\"rows\": " + rows + "}");
        assertThat(Stream.of("nothing", "insert", "bulk_copy", "join")
                        .filter(task -> run.stateOf(task).equals("success")))
                .containsExactly(taken, "join");
    }

    @ParameterizedTest
    @CsvSource({"2024-03-15, success", "2024-03-16, skipped"})
    void weekdays(String day, String state) {
        assertThat(run("weekdays", "-l", day).stateOf("report")).isEqualTo(state);
    }

    @Test
    void postgresLoad() {
        String sqlite = Json.write(
                Map.of("conn_type", "sqlite", "host", scratch.resolve("shop.db").toString()));
        cli.environment.put("AIRFLOW_CONN_WAREHOUSE", cli.environment.getOrDefault("IDLEWIND_TEST_POSTGRES", sqlite));
        run("postgres-load").json();
        assertThat(run("postgres-load").resultOf("revenue")).isEqualTo("[[20,31500]]");
    }

    @Test
    void retailSales() throws IOException {
        assertThat(run("retail-sales", "--conf", Json.write(Map.of("output", scratch.toString())))
                        .stateOf("check"))
                .isEqualTo("success");
        assertThat(Files.readAllLines(scratch.resolve("monthly_average.csv"))).isEqualTo(MONTHLY_AVERAGES);
    }
}
