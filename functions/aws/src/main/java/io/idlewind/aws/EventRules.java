package io.idlewind.aws;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.definition.DagDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import software.amazon.awssdk.services.eventbridge.model.InvalidEventPatternException;
import software.amazon.awssdk.services.eventbridge.model.ListRulesResponse;
import software.amazon.awssdk.services.eventbridge.model.PutTargetsResultEntry;
import software.amazon.awssdk.services.eventbridge.model.ResourceNotFoundException;
import software.amazon.awssdk.services.eventbridge.model.RuleState;
import software.amazon.awssdk.services.eventbridge.model.Target;

/** The rules on the default bus that send matching events to the coordinator's queue, one for each DAG with a pattern. */
final class EventRules {
    private static final String TARGET = "coordinator";
    private static final int NAME_CHARS = 64;
    private static final CharMatcher NAME = CharMatcher.ascii()
            .and(CharMatcher.forPredicate(
                    character -> Character.isLetterOrDigit(character) || "_.-".indexOf(character) >= 0));

    private static final String ANY_EVENT = """
            {"id": "1", "account": "123456789012", "source": "a", "time": "2024-01-01T00:00:00Z",
             "region": "us-east-1", "resources": [], "detail-type": "a", "detail": {}}""";

    private final Clients clients;
    private final String prefix;
    private final String queueArn;
    private final String deadLetterArn;

    EventRules(Clients clients, String stackArn, String queueArn, String deadLetterArn) {
        this.clients = clients;
        // The queues' policy admits rules named idlewind-*. The start of the stack's id tells stacks apart.
        prefix = "idlewind-" + Ascii.truncate(stackArn.substring(stackArn.lastIndexOf('/') + 1), 8, "") + "-";
        this.queueArn = queueArn;
        this.deadLetterArn = deadLetterArn;
    }

    void sync(Collection<DagDefinition> dags) {
        Set<String> existing = existing();
        for (DagDefinition dag : dags) {
            String pattern = dag.schedule().eventPattern();
            if (pattern != null) {
                put(dag, pattern);
            } else if (existing.contains(nameOf(dag.id()))) {
                remove(dag.id());
            }
        }
    }

    List<String> invalid(Collection<DagDefinition> dags) {
        List<String> problems = new ArrayList<>();
        for (DagDefinition dag : dags) {
            String pattern = dag.schedule().eventPattern();
            try {
                if (pattern != null) {
                    clients.eventBridge()
                            .testEventPattern(
                                    request -> request.eventPattern(pattern).event(ANY_EVENT));
                }
            } catch (InvalidEventPatternException e) {
                problems.add(problem(dag, e));
            }
        }
        return problems;
    }

    void remove(String dagId) {
        String name = nameOf(dagId);
        try {
            clients.eventBridge().removeTargets(request -> request.rule(name).ids(TARGET));
        } catch (ResourceNotFoundException none) {
            return;
        }
        clients.eventBridge().deleteRule(request -> request.name(name));
    }

    private void put(DagDefinition dag, String pattern) {
        String name = nameOf(dag.id());
        try {
            clients.eventBridge()
                    .putRule(request -> request.name(name)
                            .description("Starts the Idlewind DAG " + dag.id())
                            .eventPattern(pattern)
                            .state(RuleState.ENABLED));
        } catch (InvalidEventPatternException e) {
            throw new BadInput(problem(dag, e), e);
        }
        Target target = Target.builder()
                .id(TARGET)
                .arn(queueArn)
                .deadLetterConfig(config -> config.arn(deadLetterArn))
                .inputTransformer(input -> input.inputTemplate(
                        "{\"matched_dag\": " + Json.write(dag.id()) + ", \"event\": <aws.events.event.json>}"))
                .build();
        for (PutTargetsResultEntry failure : clients.eventBridge()
                .putTargets(request -> request.rule(name).targets(target))
                .failedEntries()) {
            throw new IllegalStateException(
                    "could not point the rule " + name + " at the stack: " + failure.errorMessage());
        }
    }

    private Set<String> existing() {
        Set<String> names = new HashSet<>();
        String token = null;
        do {
            String from = token;
            ListRulesResponse page = clients.eventBridge()
                    .listRules(request -> request.namePrefix(prefix).nextToken(from));
            page.rules().forEach(rule -> names.add(rule.name()));
            token = page.nextToken();
        } while (token != null);
        return names;
    }

    /** As much of the id as fits, for people, and a digest to make it unique. */
    private String nameOf(String dagId) {
        String digest = "-" + Digest.of(dagId).substring(0, 12);
        return Ascii.truncate(prefix + NAME.retainFrom(dagId), NAME_CHARS - digest.length(), "") + digest;
    }

    private static String problem(DagDefinition dag, InvalidEventPatternException refusal) {
        String reason =
                refusal.awsErrorDetails().errorMessage().lines().findFirst().orElse("");
        return dag.origin().file() + ":" + dag.origin().line() + ": EventBridge refuses the event_pattern of '"
                + dag.id() + "' (" + reason + "); correct the pattern";
    }
}
