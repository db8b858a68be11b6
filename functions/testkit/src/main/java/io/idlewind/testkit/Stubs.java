package io.idlewind.testkit;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.work.StandIns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stands in for the stubbed tasks, and for notifiers, so that a test sends nobody a message. */
final class Stubs implements StandIns {
    private final Map<List<String>, Stub> byTask = new HashMap<>();
    private final Map<List<String>, TaskDefinition> definitions = new HashMap<>();

    /** The task may be one instance, such as {@code load[2]}. */
    Stub add(DagDefinition dag, String task) {
        String id = TaskRef.parse(task).id();
        TaskDefinition definition = dag.tasks().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("the DAG '" + dag.id() + "' has no task '" + id + "'; it has "
                                + dag.tasks().stream().map(TaskDefinition::id).toList()));
        Stub stub = new Stub();
        byTask.put(List.of(dag.id(), task), stub);
        definitions.put(List.of(dag.id(), id), definition);
        return stub;
    }

    @Override
    public Optional<Operator<?>> of(TaskContext task) {
        List<String> whole = List.of(task.dag().id(), task.task().id());
        List<String> instance = List.of(
                task.dag().id(), new TaskRef(task.task().id(), task.task().mapIndex()).toString());
        return Optional.ofNullable(byTask.getOrDefault(instance, byTask.get(whole)))
                .map(stub -> ending(stub.next(task, requireNonNull(definitions.get(whole)))));
    }

    @Override
    public Optional<Operator<?>> ofCallback(TaskContext task, Call callback) {
        boolean sends = !callback.operator().equals("FunctionCallback")
                && Libraries.builtIn().operator(callback.operator()).isPresent();
        return sends ? Optional.of(ending(Outcome.done())) : Optional.empty();
    }

    /** Without this connection, a task would sign in to AWS as the developer. */
    @Override
    public void missingConnection(String id) {
        if (id.equals("aws_default")) {
            throw new TaskFailure("a test does not use your own AWS credentials; stub this task, or give the tester"
                    + " connection(\"aws_default\", …): an emulator's, or \"aws://\" for your own after all");
        }
    }

    private static <T> Operator<T> ending(Outcome<T> outcome) {
        return _ -> outcome;
    }
}
