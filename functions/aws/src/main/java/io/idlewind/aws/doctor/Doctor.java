package io.idlewind.aws.doctor;

import io.idlewind.api.Times;
import io.idlewind.aws.Stack;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.port.Store;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.eventbridge.model.RuleState;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.EventSourceMappingConfiguration;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Looks for the faults of a stack that would leave its DAGs silent. It changes nothing. */
public final class Doctor {
    /** A record stays due for a tick or two while the index and the queue catch up. */
    private static final Duration LAG = Duration.ofMinutes(5);

    private final Stack stack;
    private final Engine engine;

    public Doctor(Stack stack, Engine engine) {
        this.stack = stack;
        this.engine = engine;
    }

    /** The version is that of the command line; null if it is not known. */
    public List<Finding> examine(@Nullable String version) {
        return List.of(
                attempt("version", () -> version(version)),
                attempt("tick", this::tick),
                attempt("overdue work", this::overdue),
                attempt("coordinator queue", () -> queue("coordinator queue", "Coordinator")),
                attempt("worker queue", () -> queue("worker queue", "Worker")),
                attempt("dead letters", this::deadLetters),
                attempt("concurrency", this::concurrency));
    }

    /** One check that AWS refuses must not hide the others. */
    public static Finding attempt(String check, Supplier<Finding> examination) {
        try {
            return examination.get();
        } catch (SdkException | BadInput e) {
            return new Finding(
                    check,
                    "could not be checked: " + e.getMessage(),
                    "see that your credentials may read the stack's resources");
        }
    }

    private Finding version(@Nullable String own) {
        String deployed = stack.output("Version");
        return Finding.of(
                "version",
                "the stack runs " + deployed + (own == null || own.equals(deployed) ? "" : ", and this is " + own),
                own == null || own.equals(deployed),
                "run `sam deploy` from this release, or use the stack's");
    }

    private Finding tick() {
        String rule = stack.output("TickRule");
        boolean enabled = stack.clients()
                        .eventBridge()
                        .describeRule(request -> request.name(rule))
                        .state()
                != RuleState.DISABLED;
        return Finding.of(
                "tick",
                "its rule is " + (enabled ? "enabled" : "disabled"),
                enabled,
                "run `aws events enable-rule --name " + rule + "`");
    }

    private Finding overdue() {
        List<Store.Due> overdue =
                engine.ports().store().due(engine.ports().time().now().minus(LAG));
        String detail = overdue.stream()
                .map(Store.Due::checkAt)
                .min(Comparator.naturalOrder())
                .map(oldest ->
                        overdue.size() + " records are waiting for the tick, the oldest since " + Times.format(oldest))
                .orElse("none");
        return Finding.of(
                "overdue work",
                detail,
                overdue.isEmpty(),
                "read the coordinator's log, and see that the tick reaches it");
    }

    private Finding queue(String check, String function) {
        List<String> states = lambda()
                .listEventSourceMappings(request -> request.functionName(stack.output(function + "Arn")))
                .eventSourceMappings()
                .stream()
                .map(EventSourceMappingConfiguration::state)
                .toList();
        boolean polled = states.contains("Enabled");
        return Finding.of(
                check,
                messagesIn(function + "Queue") + " messages are waiting, and " + (polled ? "Lambda" : "nothing")
                        + " is reading them",
                polled,
                "enable the function's SQS trigger in the Lambda console");
    }

    private Finding deadLetters() {
        long count = messagesIn("DeadLetterQueue");
        return Finding.of(
                "dead letters",
                count == 0 ? "none" : count + " in " + stack.output("DeadLetterQueue"),
                count == 0,
                "read them, since a trigger that was refused started no run, and then purge the queue; the sweep redoes the rest");
    }

    private Finding concurrency() {
        int quota = lambda().getAccountSettings().accountLimit().unreservedConcurrentExecutions();
        int workers = Integer.parseInt(stack.output("WorkerConcurrency"));
        return Finding.of(
                "concurrency",
                "the account allows " + quota + " invocations at once, and the workers may take " + workers,
                quota > workers,
                "ask AWS for more Lambda concurrency, or lower WorkerConcurrency, so that workers cannot shut out the coordinator");
    }

    private long messagesIn(String queue) {
        QueueAttributeName waiting = QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES;
        return Long.parseLong(stack.clients()
                .sqs()
                .getQueueAttributes(
                        request -> request.queueUrl(stack.output(queue)).attributeNames(waiting))
                .attributes()
                .getOrDefault(waiting, "0"));
    }

    private LambdaClient lambda() {
        return stack.clients().get(LambdaClient.class, LambdaClient::builder);
    }
}
