package io.idlewind.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.engine.bundle.Bundles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandsTest {
    @TempDir
    Path scratch;

    private Cli cli;

    @BeforeEach
    void open() {
        cli = new Cli(scratch);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(scratch.resolve(name).getParent());
        return Files.writeString(scratch.resolve(name), text);
    }

    private static void tool(String name, Object... arguments) {
        assertThat(ToolProvider.findFirst(name)
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new)))
                .isZero();
    }

    @Test
    void theJavaStarterRunsAndOneTaskCanBeTriedAlone() {
        cli.call("init", scratch, "--java").json();
        Path etl = scratch.resolve("dags/Etl.java");
        assertThat(cli.call("test", etl, "total", "-x", "extract=[{\"item\": \"a\", \"cents\": 5}]")
                        .resultOf("total"))
                .isEqualTo("5");
        assertThat(scratch.resolve(".idlewind")).doesNotExist();
        assertThat(cli.call("run", etl, "-r", "first").resultOf("total")).isEqualTo("42");
        assertThat(cli.call("test", etl, "total", "--from-run", "latest").resultOf("total"))
                .isEqualTo("42");
        assertThat(cli.call("test", etl, "total").status()).isOne();
        assertThat(cli.call("init", scratch, "--java").status()).isEqualTo(2);
    }

    @Test
    void theYamlStarterRunsWithoutACompiler() {
        cli.call("init", scratch).json();
        assertThat(cli.call("run", scratch.resolve("dags"), "-l", "2024-03-15").resultOf("load"))
                .contains("loaded 42 rows for 2024-03-15");
        assertThat(scratch.resolve(".cache")).doesNotExist();
    }

    @Test
    void rendersEachInstanceMaskedAndRunsNone() throws IOException {
        cli.environment.put("AIRFLOW_VAR_API_TOKEN", "hunter2hunter2");
        Path file = write("dags/d.yaml", """
                d:
                  tasks:
                    list: {operator: EmptyOperator}
                    call:
                      operator: BashOperator
                      bash_command: exit 1 {{ ds }} {{ var.value.api_token }}
                      expand: {env: list.output}
                """);
        var fields = cli.call(
                        "render", file, "call[1]", "-l", "2024-03-15", "-x", "list=[{\"N\": \"a\"}, {\"N\": \"b\"}]")
                .json();
        assertThat(fields.toString())
                .isEqualTo("{\"call[1]\":{\"bash_command\":\"exit 1 2024-03-15 ***\",\"env\":{\"N\":\"b\"}}}");
        assertThat(cli.call("render", file, "call").err()).contains("give it with --xcom");
    }

    @Test
    void aBrokenFileIsNamedAndHidesNoOther() throws IOException {
        write("dags/Bad.java", "class Bad {\n  int x = \"one\";\n}");
        write("dags/Jobs.java", "\uFEFFpublic class Jobs {\r\n public static int twice(int n) { return 2 * n; } }");
        Path good = write(
                "dags/good.yaml",
                "good: {tasks: {a: {operator: JavaOperator, java_callable: Jobs.twice, op_kwargs: {n: 4}}}}");
        write("dags/typo.yaml", "typo: {tasks: {a: {operator: JavaOperator, java_callable: Jobs.twise}}}");
        assertThat(cli.call("validate", good.getParent()).out())
                .contains("Bad.java", "\"line\": 2", "there is no public method Jobs.twise");
        assertThat(cli.call("run", good).resultOf("a")).isEqualTo("8");
        assertThat(cli.call("run", scratch.resolve("dags/Bad.java")).err()).contains("Bad.java:2: incompatible types");
    }

    @Test
    void aJarKeepsItsOwnLibrariesAndItsAnnotations() throws Exception {
        Path guava = write(
                "src/Strings.java",
                "package com.google.common.base; public class Strings { public static String version() { return \"mine\"; } }");
        Path etl = write("src/Etl.java", """
                import io.idlewind.api.dag.*;
                public class Etl {
                    @com.fasterxml.jackson.databind.annotation.JsonNaming(
                            com.fasterxml.jackson.databind.PropertyNamingStrategies.KebabCaseStrategy.class)
                    record Seen(@com.fasterxml.jackson.annotation.JsonProperty("guava_version") String guava, boolean ownLoader) {}
                    static Dag dag() {
                        var dag = Dag.builder("etl");
                        var seen = dag.task("look", task -> new Seen(com.google.common.base.Strings.version(),
                                Thread.currentThread().getContextClassLoader() == Etl.class.getClassLoader()));
                        dag.task("pass", seen, same -> same);
                        return dag.build();
                    }
                }
                """);
        Path classes = scratch.resolve("target/classes");
        Files.createDirectories(scratch.resolve("target/dependency"));
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, guava, etl);
        tool("jar", "cf", scratch.resolve("target/dependency/guava.jar"), "-C", classes, "com");
        Bundles.remove(classes.resolve("com"));
        Files.copy(
                Path.of(JsonNode.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                scratch.resolve("target/dependency/databind.jar"));
        tool("jar", "cf", scratch.resolve("target/etl.jar"), "-C", classes, ".");
        assertThat(cli.call("run", scratch.resolve("target/etl.jar")).resultOf("pass"))
                .isEqualTo("{\"guava_version\":\"mine\",\"own-loader\":true}");
    }
}
