package io.idlewind.engine.work;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Dags;
import io.idlewind.api.RunState;
import io.idlewind.api.Slot;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskState;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.flow.Origin;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Selection;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one try may know of, and ask of, other DAGs. */
record OtherDags(Toolkit kit, TryKey caller) implements Dags {
    @Override
    public Triggered trigger(
            String dagId, @Nullable String runId, @Nullable Instant logicalDate, Map<String, Object> conf) {
        Starter.Started started = kit.triggers()
                .fire(
                        kit.catalog().graph(dagId),
                        new Trigger(dagId, runId, logicalDate, conf),
                        caller.toString(),
                        caller.run());
        return new Triggered(started.run().runId(), started.created());
    }

    @Override
    public void reset(String dagId, String runId) {
        Origin origin = kit.starter()
                .origin(dagId, runId)
                .orElseThrow(() -> new TaskFailure("DAG '" + dagId + "' has no run '" + runId + "'"));
        kit.supervisor().edit(origin.run(), new Edit.Clear(Selection.ALL, null));
    }

    @Override
    public Optional<OtherRun> run(String dagId, String runId) {
        Optional<OtherRun> found = kit.starter()
                .origin(dagId, runId)
                .flatMap(origin -> kit.runs().get(origin.run()))
                .map(Seen::new);
        if (found.isEmpty()) {
            requireKnown(dagId);
        }
        return found;
    }

    @Override
    public List<OtherRun> runs(String dagId, Instant from, Instant to) {
        requireKnown(dagId);
        return from.isAfter(to)
                ? List.of()
                : kit.runs().between(dagId, from, to, Integer.MAX_VALUE).stream()
                        .<OtherRun>map(Seen::new)
                        .toList();
    }

    @Override
    public List<Slot> slots(String dagId, Instant from, Instant to) {
        requireKnown(dagId);
        Graph graph = kit.catalog().graph(dagId);
        Instant start = requireNonNullElse(graph.dag().schedule().start(), from);
        Instant end = requireNonNullElse(graph.dag().schedule().end(), to);
        return graph.timetable()
                .between(start.isAfter(from) ? start : from, end.isBefore(to) ? end : to)
                .toList();
    }

    private void requireKnown(String dagId) {
        try {
            kit.catalog().get(dagId);
        } catch (BadInput e) {
            throw new TaskFailure(String.valueOf(e.getMessage()), e);
        }
    }

    private record Seen(Run run) implements OtherRun {
        @Override
        public String runId() {
            return run.key().runId();
        }

        @Override
        public Instant logicalDate() {
            return run.key().logicalDate();
        }

        @Override
        public RunState state() {
            return run.state();
        }

        @Override
        public List<TaskState> statesOf(String taskOrGroupId) {
            return run.graph().named(taskOrGroupId).stream()
                    .flatMap(node -> run.board().stretches(node).stream())
                    .flatMap(stretch -> Collections.nCopies(
                            stretch.size(), stretch.cell().phase().state())
                            .stream())
                    .toList();
        }
    }
}
