package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.message.RunKey;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings whose absence no emulator would show. */
class TemplateTest {
    private final JsonNode template = Emulator.template().json();

    TemplateTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(strings = {"Coordinator", "Worker"})
    void aFunctionIsFedWithoutDelayOrLoss(String name) {
        JsonNode function = template.at("/Resources/" + name + "/Properties");
        JsonNode source = function.at("/Events/Messages/Properties");
        JsonNode queue = template.at("/Resources/" + name + "Queue/Properties");

        assertThat(source.at("/FunctionResponseTypes/0").asText()).isEqualTo("ReportBatchItemFailures");
        assertThat(source.has("MaximumBatchingWindowInSeconds")).isFalse();
        assertThat(queue.path("VisibilityTimeout").asInt())
                .isGreaterThan(function.path("Timeout").asInt());
        assertThat(queue.at("/RedrivePolicy/maxReceiveCount").asInt()).isGreaterThanOrEqualTo(5);
        assertThat(function.path("AutoPublishAliasAllProperties").asBoolean()).isTrue();
    }

    @Test
    void lambdaNeitherBreaksTheLoopNorNeedsALargeQuota() {
        assertThat(template.findValuesAsText("RecursiveLoop")).containsExactly("Allow");
        assertThat(template.at("/Globals/Function").has("RecursiveLoop")).isTrue();
        assertThat(template.findValues("ReservedConcurrentExecutions")).isEmpty();
        assertThat(template.at("/Transform/0").asText()).isEqualTo("AWS::LanguageExtensions");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Table", "Bucket"})
    void dataOutlivesTheStack(String name) {
        assertThat(template.at("/Resources/" + name + "/DeletionPolicy").asText())
                .isEqualTo("Retain");
        assertThat(template.at("/Resources/" + name + "/UpdateReplacePolicy").asText())
                .isEqualTo("Retain");
    }

    @Test
    void languageExtensionsKnowsEveryDeletionPolicy() {
        assertThat(template.findValuesAsText("DeletionPolicy")).containsOnly("Retain");
    }

    @Test
    void aChangedParameterReachesBothAliases() {
        assertThat(template.path("Globals").findValuesAsText("Ref"))
                .noneMatch(name -> template.path("Parameters").has(name));
        assertThat(template.at("/Resources/Worker/Properties/Environment/Variables")
                        .properties())
                .containsAll(template.at("/Resources/Coordinator/Properties/Environment/Variables")
                        .properties());
    }

    @Test
    void languageExtensionsIsNeverAskedToTakeTheStacksIdApart() {
        assertThat(template.findValues("Fn::Split"))
                .allMatch(split ->
                        template.path("Parameters").has(split.at("/1/Ref").asText()));
    }

    @Test
    void theFunctionsWriteTheBlobsOfRunsAndNoOthers() {
        String runs = inBucket(new RunKey("dag", Instant.EPOCH, "run").folder());

        assertThat(allowedOn("CoordinatorRole", "s3:PutObject")).containsExactly(runs);
        assertThat(allowedOn("CoordinatorRole", "s3:DeleteObject")).containsExactly(runs);
        assertThat(allowedOn("WorkerRole", "s3:PutObject")).containsExactly(runs);
        assertThat(allowedOn("WorkerRole", "s3:DeleteObject")).isEmpty();
    }

    @Test
    void noPolicyOfAUsersLetsATaskChangeDeployedCode() {
        assertThat(template.at("/Resources/WorkerRole").findParents("NotAction"))
                .singleElement()
                .satisfies(statement -> {
                    assertThat(statement.path("Effect").asText()).isEqualTo("Deny");
                    assertThat(statement.path("NotAction")).hasToString("[\"s3:GetObject\"]");
                    assertThat(statement.findValuesAsText("Fn::Sub"))
                            .containsExactly(inBucket(Bundle.blobKey("hash")), inBucket("definitions/hash"));
                });
    }

    @Test
    void cfnLintPasses() throws Exception {
        String tools = System.getenv("IDLEWIND_TEST_TOOLS");
        Emulator.require(tools != null, "cfn-lint is missing; run eval \"$(infra/test-aws start)\"");
        // The launcher of conda-forge's build is broken.
        Process lint = new ProcessBuilder(
                        tools + "/bin/python", "-c", "from cfnlint.runner import main; main()", "template.yaml")
                .directory(Emulator.ROOT.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(lint.getInputStream()).asString(UTF_8).isBlank();
        assertThat(lint.waitFor()).isZero();
    }

    private List<String> allowedOn(String role, String action) {
        return template.at("/Resources/" + role).findParents("Action").stream()
                .filter(statement -> statement.path("Action").toString().contains('"' + action + '"'))
                .flatMap(statement -> statement.path("Resource").valueStream())
                .map(resource -> resource.path("Fn::Sub").asText())
                .toList();
    }

    private static String inBucket(String key) {
        return "${Bucket.Arn}/" + key.substring(0, key.indexOf('/')) + "/*";
    }
}
