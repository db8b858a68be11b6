package io.idlewind.tests.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.aws.Clients;
import io.idlewind.aws.Stack;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackTest {
    @TempDir
    Path folder;

    @Test
    void aMissingStackComesWithAdvice() {
        Clients clients = Emulator.clients();

        assertThatThrownBy(() -> Stack.named("nowhere", clients))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("no stack 'nowhere' in us-east-1", "sam deploy");
    }

    @Test
    void refusesWhatLambdaCannotRun() throws IOException {
        Files.writeString(folder.resolve("jobs.py"), "def work(*args):\n    pass\n");
        Deployment deployment = load("""
                etl:
                  tasks:
                    a: {operator: FileSensor, filepath: /data/in.csv}
                    b: {operator: PythonOperator, python_callable: jobs.work}
                    c: {operator: BashOperator, bash_command: ls, execution_timeout: 841}
                    d: {operator: BashOperator, bash_command: ls, on_failure_callback: jobs.work}
                    e: {operator: BashOperator, bash_command: ls, execution_timeout: 840}
                    f: {operator: BashSensor, bash_command: ls, execution_timeout: 7200}
                """);

        assertThat(Emulator.newStack(Map.of()).refusals(deployment))
                .satisfiesExactlyInAnyOrder(
                        refusal ->
                                assertThat(refusal).startsWith("dag.yaml:3: ").contains("S3KeySensor"),
                        refusal ->
                                assertThat(refusal).startsWith("dag.yaml:4: ").contains("PythonLayer"),
                        refusal ->
                                assertThat(refusal).startsWith("dag.yaml:5: ").contains("gives a step 14m;"),
                        refusal -> assertThat(refusal)
                                .startsWith("dag.yaml:6: a callback")
                                .contains("PythonLayer"));
        assertThat(Emulator.newStack(Map.of("PythonLayer", "arn:layer")).refusals(deployment))
                .hasSize(2);
    }

    @Test
    void aRuleComesAndGoesWithItsPattern() throws IOException {
        Stack stack = Emulator.newStack(Map.of());
        Supplier<Integer> rules = () -> stack.clients()
                .eventBridge()
                .listRules(request -> request.namePrefix(
                        "idlewind-" + stack.output("StackArn").replaceFirst(".*/(\\w{8})-.*", "$1-")))
                .rules()
                .size();
        String plain = "etl:\n  tasks: {a: {operator: EmptyOperator}}\n";
        List<DagDefinition> listening =
                load(plain + "  schedule: {event_pattern: {source: [shop]}}\n").dags();

        stack.syncEventRules(listening);
        stack.syncEventRules(listening);
        assertThat(rules.get()).isOne();
        stack.syncEventRules(load(plain).dags());
        assertThat(rules.get()).isZero();

        stack.syncEventRules(listening);
        stack.removeEventRule("etl");
        stack.removeEventRule("etl");
        assertThat(rules.get()).isZero();
    }

    private Deployment load(String yaml) throws IOException {
        Loaded loaded =
                new DagLoader(Map.of(), Instant.now()).load(Files.writeString(folder.resolve("dag.yaml"), yaml));
        assertThat(loaded.hasErrors()).as("%s", loaded.report()).isFalse();
        return loaded.deployment();
    }
}
