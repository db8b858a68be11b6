package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import io.idlewind.aws.Stack;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.lambda.LambdaClient;

/** The stack with its functions, roles, tick and event source mappings, as SAM's own translator makes it. */
final class WholeStack {
    private static final String TOOLS = System.getenv("IDLEWIND_TEST_TOOLS");
    private static final Supplier<ObjectNode> TRANSLATED = Suppliers.memoize(WholeStack::translate);

    private WholeStack() {}

    static boolean canBeCreated() {
        return TOOLS != null;
    }

    static Stack create(Map<String, String> parameters) throws IOException {
        Emulator.require(canBeCreated(), "SAM's translator is missing; run eval \"$(infra/test-aws start)\"");
        return create(parameters, TRANSLATED.get());
    }

    /** A queue that has ever had a mapping is read by the emulator's own Lambda, which needs Docker. */
    static Stack withNoPollers(Map<String, String> parameters) throws IOException {
        ObjectNode template = TRANSLATED.get().deepCopy();
        template.withObjectProperty("Resources")
                .properties()
                .removeIf(resource -> resource.getValue().path("Type").asText().endsWith("EventSourceMapping"));
        return create(parameters, template);
    }

    private static Stack create(Map<String, String> parameters, ObjectNode template) throws IOException {
        // The emulator never runs this code. The tests run the real package themselves.
        Emulator.clients().s3().createBucket(request -> request.bucket("code"));
        Emulator.clients()
                .s3()
                .putObject(request -> request.bucket("code").key("function.zip"), RequestBody.fromString("-"));
        String name = "whole-" + UUID.randomUUID().toString().substring(0, 8);
        Map<String, String> all = new HashMap<>(Map.of("SecretsPrefix", name));
        all.putAll(parameters);
        return Emulator.template().create(Emulator.clients(), name, all, template);
    }

    /** Deletes the functions' event source mappings. */
    static void unplug(Stack stack) {
        LambdaClient lambda = stack.clients().get(LambdaClient.class, LambdaClient::builder);
        Stream.of("CoordinatorArn", "WorkerArn")
                .flatMap(function -> lambda
                        .listEventSourceMappings(request -> request.functionName(stack.output(function)))
                        .eventSourceMappings()
                        .stream())
                .forEach(mapping -> lambda.deleteEventSourceMapping(request -> request.uuid(mapping.uuid())));
    }

    private static ObjectNode translate() {
        try {
            Process python = new ProcessBuilder(
                            TOOLS + "/bin/python", "tests/src/test/resources/translate_template.py", "template.yaml")
                    .directory(Emulator.ROOT.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            return Json.read(new String(python.getInputStream().readAllBytes(), UTF_8), ObjectNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
