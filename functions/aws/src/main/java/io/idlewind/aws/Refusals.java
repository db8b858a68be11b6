package io.idlewind.aws;

import io.idlewind.api.Alert;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Needs;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.operator.OperatorType;
import io.idlewind.engine.work.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what Lambda cannot run, so that it is refused when it is deployed and not at night. */
final class Refusals {
    private static final String JAVA = "java:";

    private final Deployment deployment;
    private final boolean hasPython;
    private final MemoryRuntime scratch;
    private final Set<String> found = new LinkedHashSet<>();

    private Refusals(Deployment deployment, boolean hasPython, MemoryRuntime scratch) {
        this.deployment = deployment;
        this.hasPython = hasPython;
        this.scratch = scratch;
    }

    static List<String> of(Deployment deployment, boolean hasPython) {
        try (MemoryRuntime scratch = new MemoryRuntime(Instant.EPOCH, Map.of())) {
            Refusals refusals = new Refusals(deployment, hasPython, scratch);
            deployment.dags().forEach(refusals::check);
            return List.copyOf(refusals.found);
        }
    }

    private void check(DagDefinition dag) {
        checkCallbacks(dag.origin().file() + ":" + dag.origin().line() + ": ", dag.id(), dag.callbacks());
        for (TaskDefinition task : dag.tasks()) {
            String place = dag.origin().file() + ":" + task.line() + ": ";
            String subject = place + "task '" + task.id() + "'";
            checkCall(subject, task.call(), task.expand());
            checkCallbacks(place, task.id(), task.callbacks());
            Duration timeout = task.executionTimeout();
            if (timeout != null && timeout.compareTo(Worker.LONGEST_STEP) > 0 && !waits(task)) {
                found.add(subject + " has an execution_timeout of " + Durations.inWords(timeout)
                        + ", but Lambda gives a step "
                        + Durations.inWords(Worker.LONGEST_STEP)
                        + "; lower it, or run the work as an external job, such as EcsRunTaskOperator");
            }
        }
    }

    private static boolean waits(TaskDefinition task) {
        return task.kind() == TaskDefinition.Kind.SENSOR
                || task.kind() == TaskDefinition.Kind.EXTERNAL_JOB
                || Boolean.TRUE.equals(task.call().arguments().get("wait_for_completion"));
    }

    private void checkCallbacks(String place, String owner, Map<Alert.Kind, List<Call>> callbacks) {
        callbacks.values().stream()
                .flatMap(List::stream)
                .forEach(call -> checkCall(place + "a callback of '" + owner + "'", call, Map.of()));
    }

    private void checkCall(String subject, Call call, Map<String, Object> mapped) {
        Optional<OperatorType> type =
                Libraries.builtIn().operator(call.operator()).or(() -> inBundle(call.operator()));
        Needs.Facility needed = type.map(operator -> operator.javaType().getAnnotation(Needs.class))
                .map(Needs::value)
                .orElse(null);
        if (needed == Needs.Facility.SHARED_DISK) {
            found.add(subject + " is a " + call.operator() + ", but tasks on Lambda share no disk;"
                    + " put the file in S3 and use S3KeySensor");
        }
        List<String> functions = type.stream()
                .flatMap(operator -> operator.parameters().stream())
                .filter(parameter -> parameter.type().getTypeName().contains(FunctionRef.class.getName()))
                .map(parameter -> parameter.name())
                .filter(name -> namesPython(call.arguments().get(name)) || namesPython(mapped.get(name)))
                .toList();
        if (!hasPython && (!functions.isEmpty() || needed == Needs.Facility.PYTHON)) {
            found.add(subject + " needs Python, which this stack lacks"
                    + (functions.isEmpty() ? "" : ", for its " + String.join(" and ", functions))
                    + "; build a layer with `infra/python-layer`"
                    + " and deploy the stack with its ARN as PythonLayer");
        }
    }

    private static boolean namesPython(@Nullable Object argument) {
        if (argument instanceof Collection<?> several) {
            return several.stream().anyMatch(Refusals::namesPython);
        }
        return argument instanceof String function && !function.strip().startsWith(JAVA);
    }

    private Optional<OperatorType> inBundle(String operator) {
        Bundle bundle = deployment.bundle();
        if (!scratch.blobs().exists(Bundle.blobKey(bundle.hash()))) {
            scratch.blobs().put(Bundle.blobKey(bundle.hash()), bundle.zip());
        }
        try (Bundles.Copy copy = scratch.engine().bundles().open(bundle.hash())) {
            return Optional.of(OperatorType.of(Class.forName(operator, false, copy.classLoader())));
        } catch (ClassNotFoundException notAClass) {
            return Optional.empty();
        }
    }
}
