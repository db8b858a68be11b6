package io.idlewind.engine.work;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.idlewind.api.ExternalJob;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.XCom;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.tries.Try;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Calls a task's operator for one step, and takes its result into XCom. */
final class Body {
    private final Toolkit kit;
    private final Context context;
    private final Arguments arguments;
    private final Tenure tenure;
    private final TryKey key;
    private volatile Try.@Nullable Job job;
    private volatile @Nullable String label;
    private volatile @Nullable List<String> followed;
    private volatile @Nullable Map<String, Integer> lengths;

    Body(Toolkit kit, Context context, Tenure tenure, TryKey key) {
        this.kit = kit;
        this.context = context;
        this.tenure = tenure;
        this.key = key;
        arguments = new Arguments(context);
        job = tenure.current().job();
    }

    Outcome<?> call() throws Exception {
        Operator<?> operator = kit.standIns().of(context).orElseGet(arguments::forTask);
        Outcome<?> outcome;
        // Once to show while the task runs, and again with the names that the operator has offered.
        renderLabel();
        try {
            outcome = context.dag()
                    .call(
                            operator,
                            () -> operator instanceof ExternalJob<?> external
                                    ? follow(external)
                                    : operator.run(context));
        } finally {
            renderLabel().ifPresent(fault -> context.log().info("map_index_template gives no name: " + fault));
        }
        if (outcome instanceof Outcome.Follow<?> choice) {
            choose(choice);
            measureMappedLists();
        } else if (outcome instanceof Outcome.Success<?> success) {
            push(success.value());
            measureMappedLists();
        } else if (outcome == null) {
            throw new TaskFailure("the operator returned null; return Outcome.done()");
        }
        return outcome;
    }

    /** Returns what went wrong, since the want of a name must not fail the work. */
    private Optional<String> renderLabel() {
        try {
            label = arguments.label().orElse(null);
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    Try.@Nullable Job job() {
        return job;
    }

    /** The try with all that the step has produced, but for its log. */
    Try recordIn(Try attempt) {
        Map<String, String> rendered = new TreeMap<>();
        arguments.filledIn().forEach((name, value) -> rendered.put(name, Preview.of(value, context.redactor())));
        return attempt.withJob(job)
                .with(new Try.Output(
                        context.pushed().seal(),
                        attempt.output().log(),
                        rendered.isEmpty() ? attempt.output().rendered() : rendered,
                        label == null ? null : Preview.of(label, context.redactor()),
                        followed,
                        lengths));
    }

    /** The token is stored before the job is started, and the id before it is checked, so that any step can take over. */
    private Outcome<?> follow(ExternalJob<?> external) throws Exception {
        Try.Job known = job;
        String id = known == null ? null : known.id();
        if (id == null) {
            String token = known == null ? Digest.of(key, context.run().startedAt()) : known.token();
            Optional<String> found = Optional.empty();
            if (known == null) {
                remember(new Try.Job(token, null, false));
            } else {
                found = external.find(context, token);
            }
            id = found.isPresent() ? found.get() : external.start(context, token);
            remember(new Try.Job(token, id, false));
        }
        return external.check(context, id);
    }

    private void remember(Try.Job next) throws InterruptedException {
        job = next;
        if (!tenure.renew(attempt -> attempt.withJob(next))) {
            throw new InterruptedException("the try was closed");
        }
        kit.ports().store().sync();
    }

    private void choose(Outcome.Follow<?> choice) {
        TaskDefinition.Kind kind = context.node().task().kind();
        if (kind != TaskDefinition.Kind.BRANCH && kind != TaskDefinition.Kind.SHORT_CIRCUIT) {
            throw new TaskFailure("only a Branch or a ShortCircuit may choose which tasks to follow");
        }
        List<String> ids = choice.ids().stream().distinct().toList();
        for (String id : ids) {
            if (context.graph().named(id).isEmpty()) {
                throw new TaskFailure("the branch chose '" + id + "', which is no task or group; below it are "
                        + context.node().downstream());
            }
        }
        List<Node> skipped = context.graph().skippedBy(context.node(), ids);
        if (skipped.isEmpty()) {
            push(choice.value());
        } else {
            context.log().info("following " + ids + " and skipping " + skipped);
            followed = ids;
        }
    }

    private void push(@Nullable Object result) {
        TaskDefinition.Push push = context.node().task().push();
        if (result == null || push == TaskDefinition.Push.NOTHING) {
            return;
        }
        if (push == TaskDefinition.Push.RESULT_AND_ENTRIES) {
            if (!(context.xcom().convert(result, JsonNode.class) instanceof ObjectNode entries)) {
                throw new TaskFailure("the task has multiple_outputs, so its result must be a map");
            }
            entries.properties().forEach(entry -> context.xcom().push(entry.getKey(), entry.getValue()));
        }
        if (isMappedOver(XCom.RETURN_VALUE)) {
            // As in Airflow, a result that cannot be mapped over is refused before it is stored.
            lengthOf(
                    XCom.RETURN_VALUE,
                    result instanceof Collection || result instanceof Map
                            ? result
                            : Json.VALUES.convertValue(result, Object.class));
        }
        context.xcom().push(XCom.RETURN_VALUE, result);
    }

    private void measureMappedLists() {
        Node node = context.node();
        Map<String, Integer> measured = new TreeMap<>();
        node.mappedKeys().stream()
                .filter(this::isMappedOver)
                .forEach(name -> measured.put(
                        name,
                        lengthOf(name, context.xcom().pull(node.id(), name).orElse(null))));
        lengths = measured.isEmpty() ? null : measured;
    }

    private boolean isMappedOver(String name) {
        return !context.node().isMapped() && context.node().mappedKeys().contains(name);
    }

    private static int lengthOf(String name, @Nullable Object value) {
        String use = "another task is mapped over this one's " + name;
        if (!(value instanceof Collection || value instanceof Map)) {
            throw new TaskFailure(use + ", so that must be a list or a map");
        }
        int length = value instanceof Map<?, ?> map ? map.size() : ((Collection<?>) value).size();
        if (length > Limits.MAPPED_INSTANCES) {
            throw new TaskFailure(use + ", whose " + length + " items are past the limit of " + Limits.MAPPED_INSTANCES
                    + "; return them in batches");
        }
        return length;
    }
}
