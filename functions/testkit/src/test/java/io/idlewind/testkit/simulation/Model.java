package io.idlewind.testkit.simulation;

import static io.idlewind.api.TaskState.FAILED;
import static io.idlewind.api.TaskState.SKIPPED;
import static io.idlewind.api.TaskState.SUCCESS;
import static io.idlewind.api.TaskState.UPSTREAM_FAILED;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.message.TaskRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The final states of a run, worked out from top to bottom with no queue, clock or store. It shares no logic with the
 * engine: it is told only how each task that runs comes to end.
 */
final class Model {
    private final Script script;
    private final Function<TaskRef, TaskState> endingOf;
    private final Map<TaskRef, TaskState> states = new LinkedHashMap<>();

    Model(Script script, Function<TaskRef, TaskState> endingOf) {
        this.script = script;
        this.endingOf = endingOf;
        script.roles().forEach(this::resolve);
    }

    Map<TaskRef, TaskState> states() {
        return states;
    }

    RunState runState() {
        boolean leafFailed = script.roles().stream()
                .filter(role -> children(role).isEmpty())
                .flatMap(leaf -> seen(leaf, leaf, -1).stream())
                .anyMatch(TaskState::isFailure);
        return leafFailed ? RunState.FAILED : RunState.SUCCESS;
    }

    private void resolve(Role role) {
        TaskRef whole = new TaskRef(role.id(), -1);
        if (role.mappedOver() == null) {
            states.put(whole, blocked(role, -1).orElseGet(() -> endingOf.apply(whole)));
            return;
        }
        TaskState source = states.get(new TaskRef(role.mappedOver(), -1));
        int width = source == SUCCESS ? script.role(role.mappedOver()).width() : 0;
        if (width == 0 || (!role.grouped() && blocked(role, -1).isPresent())) {
            states.put(whole, blocked(role, -1).orElse(source.isFailure() ? UPSTREAM_FAILED : SKIPPED));
            return;
        }
        for (int index = 0; index < width; index++) {
            TaskRef instance = new TaskRef(role.id(), index);
            states.put(instance, blocked(role, index).orElseGet(() -> endingOf.apply(instance)));
        }
    }

    /** The state of a task that does not get to run. */
    private Optional<TaskState> blocked(Role role, int index) {
        if (script.roles().stream().anyMatch(gate -> vetoes(gate, role, index))) {
            return Optional.of(SKIPPED);
        }
        List<TaskState> above = role.upstream().stream()
                .flatMap(id -> seen(script.role(id), role, index).stream())
                .toList();
        boolean success = above.contains(SUCCESS);
        boolean skip = above.contains(SKIPPED);
        boolean failure = above.contains(FAILED) || above.contains(UPSTREAM_FAILED);
        TaskState verdict = above.isEmpty()
                ? null
                : switch (role.rule()) {
                    case ALWAYS, ALL_DONE, ALL_DONE_SETUP_SUCCESS -> null;
                    case ALL_SUCCESS -> failure ? UPSTREAM_FAILED : skip ? SKIPPED : null;
                    case ALL_FAILED -> success || skip ? SKIPPED : null;
                    case ALL_SKIPPED -> success || failure ? SKIPPED : null;
                    case ALL_DONE_MIN_ONE_SUCCESS -> skip ? SKIPPED : success ? null : UPSTREAM_FAILED;
                    case ONE_SUCCESS -> success ? null : failure ? UPSTREAM_FAILED : SKIPPED;
                    case ONE_FAILED -> failure ? null : SKIPPED;
                    case ONE_DONE -> success || above.contains(FAILED) ? null : SKIPPED;
                    case NONE_FAILED -> failure ? UPSTREAM_FAILED : null;
                    case NONE_FAILED_MIN_ONE_SUCCESS -> failure ? UPSTREAM_FAILED : success ? null : SKIPPED;
                    case NONE_SKIPPED -> skip ? SKIPPED : null;
                };
        return Optional.ofNullable(verdict);
    }

    private boolean vetoes(Role gate, Role role, int index) {
        if (!gate.isGate() || gate.follows() == null || (gate.grouped() && !role.grouped())) {
            return false;
        }
        boolean guards =
                gate.kind() == TaskDefinition.Kind.BRANCH ? children(gate).contains(role) : leadsTo(gate, role);
        boolean chosen = gate.follows().stream()
                .map(script::role)
                .anyMatch(choice -> choice.equals(role) || leadsTo(choice, role));
        return guards && !chosen && states.get(new TaskRef(gate.id(), gate.grouped() ? index : -1)) == SUCCESS;
    }

    private List<TaskState> seen(Role other, Role viewer, int index) {
        boolean inStep = other.grouped() && viewer.grouped() && index >= 0;
        return states.entrySet().stream()
                .filter(task -> task.getKey().id().equals(other.id())
                        && (!inStep || task.getKey().mapIndex() == index))
                .map(Map.Entry::getValue)
                .toList();
    }

    private List<Role> children(Role role) {
        return script.roles().stream()
                .filter(other -> other.upstream().contains(role.id()))
                .toList();
    }

    private boolean leadsTo(Role from, Role to) {
        return children(from).stream().anyMatch(child -> child.equals(to) || leadsTo(child, to));
    }
}
