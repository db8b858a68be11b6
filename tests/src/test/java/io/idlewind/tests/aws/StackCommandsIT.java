package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher with {@code --stack}, against the packaged handlers. */
class StackCommandsIT {
    @TempDir
    Path folder;

    private record Result(int status, String output) {}

    @Test
    void aDagIsDeployedRunInspectedAndExaminedFromTheCommandLine() throws Exception {
        Path dags = Files.createDirectory(folder.resolve("dags"));
        Files.writeString(dags.resolve("etl.yaml"), """
                etl:
                  tasks:
                    greet: {operator: BashOperator, bash_command: 'echo hello {{ dag_run.conf.get("name", "nobody") }}'}
                    link: {operator: BashOperator, bash_command: 'echo {{ ti.log_url }}'}
                """);
        Path local = Files.writeString(
                Files.createDirectory(folder.resolve("local")).resolve("wait.yaml"),
                "wait:\n  tasks: {file: {operator: FileSensor, filepath: x}}\n");

        try (EmulatedStack aws = new EmulatedStack()) {
            assertThat(call(aws, "deploy", local.toString())).satisfies(refused -> {
                assertThat(refused.status()).isEqualTo(2);
                assertThat(refused.output()).contains("wait.yaml:2", "S3KeySensor");
            });
            assertThat(call(aws, "deploy", dags.toString()).status()).isZero();
            assertThat(call(aws, "trigger", "etl", "--run-id", "one", "--conf", "{\"name\": \"$(id)\"}", "--wait")
                            .status())
                    .isZero();
            assertThat(json(call(aws, "status", "etl", "one", "--json"))
                            .at("/tasks/greet/xcom/return_value")
                            .asText())
                    .isEqualTo("hello $(id)");
            assertThat(call(aws, "logs", "etl", "one", "greet").output()).contains("hello $(id)");
            String stack = " --stack " + aws.stack().name();
            assertThat(call(aws, "logs", "etl", "one", "link").output()).contains("idlewind logs etl one link" + stack);
            assertThat(call(aws, "status", "etl", "two").output()).contains("`idlewind runs etl" + stack + "`");
            assertThat(json(call(aws, "run", dags.toString(), "--json"))
                            .path("run_state")
                            .asText())
                    .isEqualTo("success");

            Map<String, Boolean> healthy = new HashMap<>();
            json(call(aws, "doctor", "--json"))
                    .forEach(finding -> healthy.put(
                            finding.path("check").asText(), finding.path("ok").asBoolean()));
            assertThat(healthy)
                    .containsEntry("version", true)
                    .containsEntry("canary", true)
                    .containsEntry("dead letters", true);
        }
    }

    private Result call(EmulatedStack aws, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(Emulator.ROOT.resolve("idlewind").toString()).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        builder.command().addAll(List.of("--stack", aws.stack().name()));
        builder.environment().putAll(Emulator.environment());
        boolean json = List.of(arguments).contains("--json");
        Process process = (json
                        ? builder.redirectError(ProcessBuilder.Redirect.DISCARD)
                        : builder.redirectErrorStream(true))
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output);
    }

    private static JsonNode json(Result result) {
        return Json.read(result.output(), JsonNode.class);
    }
}
