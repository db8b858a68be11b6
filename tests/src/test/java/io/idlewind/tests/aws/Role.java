package io.idlewind.tests.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.idlewind.aws.Resources;
import io.idlewind.aws.Stack;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A function's role in the template, to compare with the calls that the function made. */
final class Role {
    private static final Map<String, String> ACTIONS = Map.of(
            "sqs:SendMessageBatch", "sqs:SendMessage",
            "s3:HeadObject", "s3:GetObject",
            "s3:ListObjectsV2", "s3:ListBucket",
            "s3:DeleteObjects", "s3:DeleteObject",
            "eventbridge:PutEvents", "events:PutEvents");

    private final Stack stack;
    private final List<JsonNode> statements;
    private final Set<String> calls = new TreeSet<>();

    Role(Stack stack, String name, List<LambdaRuntime> runtimes) throws IOException {
        this.stack = stack;
        statements = Emulator.template()
                .json()
                .at("/Resources/" + name + "/Properties/Policies")
                .findParents("Action");
        for (LambdaRuntime runtime : runtimes) {
            calls.addAll(runtime.calls());
        }
    }

    /** The calls that no statement allows on their resource. */
    List<String> denied() {
        return calls.stream()
                .filter(call -> statements.stream()
                        .noneMatch(statement -> actionsOf(statement).contains(actionOf(call))
                                && statement.path("Resource").toString().contains(resourceOf(call))))
                .toList();
    }

    /** The actions that are allowed and were never called. */
    Set<String> unused() {
        Set<String> allowed = new TreeSet<>();
        statements.forEach(statement -> allowed.addAll(actionsOf(statement)));
        calls.stream().map(Role::actionOf).forEach(allowed::remove);
        return allowed;
    }

    private static List<String> actionsOf(JsonNode statement) {
        return statement.path("Action").valueStream().map(JsonNode::asText).toList();
    }

    private static String actionOf(String call) {
        String operation = Splitter.on(' ').splitToList(call).getFirst();
        return ACTIONS.getOrDefault(operation, operation);
    }

    /** How the template spells the call's resource. */
    private String resourceOf(String call) {
        String resource = Splitter.on(' ').splitToList(call).get(1);
        Resources names = stack.resources();
        return Map.of(
                        names.table(),
                        "[\"Table\",\"Arn\"]",
                        "due",
                        "${Table.Arn}/index/due",
                        names.bucket(),
                        "${Bucket.Arn}/",
                        names.coordinatorQueue(),
                        "CoordinatorQueue",
                        names.workerQueue(),
                        "WorkerQueue",
                        "-",
                        call.startsWith("dynamodb") ? "[\"Table\",\"Arn\"]" : "event-bus/")
                .getOrDefault(
                        resource,
                        resource.replace(names.secretsPrefix(), "${SecretsPrefix}")
                                .replaceAll("[^/]+$", "*"));
    }
}
