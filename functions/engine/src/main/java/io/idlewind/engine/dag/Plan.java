package io.idlewind.engine.dag;

import io.idlewind.api.Slot;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.schedule.Timetable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What deploying would do to one DAG.
 *
 * @param firingWas the next firing under the old definition, if the schedule changes
 * @param firingNext the next firing that is still to come
 * @param overdue the first few slots in the past that would get runs at once
 * @param overdueCount how many there are, counting no further than {@link #COUNTED}
 */
public record Plan(
        String dagId,
        Change change,
        List<String> addedTasks,
        List<String> removedTasks,
        boolean scheduleChanges,
        @Nullable Instant firingWas,
        @Nullable Instant firingNext,
        List<Slot> overdue,
        int overdueCount) {
    public static final int COUNTED = 100_000;

    private static final int LISTED = 10;

    /** How the DAG compares with what is deployed. */
    public enum Change {
        ADDED,
        CHANGED,
        SAME
    }

    static Plan of(Graph graph, Optional<DagRecord> record, Optional<Graph> deployed, Instant now) {
        Schedule schedule = graph.dag().schedule();
        boolean moves =
                deployed.filter(old -> !old.dag().schedule().equals(schedule)).isPresent();
        Slot last = record.map(dag -> dag.position().last()).orElse(null);
        boolean starts = (deployed.isEmpty() || moves)
                && !record.filter(DagRecord::deployed)
                        .map(DagRecord::paused)
                        .orElse(graph.dag().pausedOnCreation());
        List<Slot> listed = new ArrayList<>();
        int count = 0;
        for (Iterator<Slot> slots =
                        due(graph, last, now).limit(starts ? COUNTED : 0).iterator();
                slots.hasNext();
                count++) {
            Slot slot = slots.next();
            if (count < LISTED) {
                listed.add(slot);
            }
        }
        return new Plan(
                graph.dag().id(),
                deployed.map(old -> old.runsAs(graph) ? Change.SAME : Change.CHANGED)
                        .orElse(Change.ADDED),
                missingFrom(deployed, Optional.of(graph)),
                missingFrom(Optional.of(graph), deployed),
                moves,
                deployed.filter(_ -> moves).flatMap(old -> nextFiring(old, now)).orElse(null),
                nextFiring(graph, now).orElse(null),
                listed,
                count);
    }

    /** The slots after {@code last} that a schedule would run now. */
    public static Stream<Slot> due(Graph graph, @Nullable Slot last, Instant now) {
        boolean continuous = graph.dag().schedule().timing() instanceof Schedule.Continuous;
        return Stream.iterate(
                        graph.timetable().next(last, now),
                        Optional::isPresent,
                        slot -> graph.timetable().next(slot.orElseThrow(), now))
                .map(Optional::orElseThrow)
                .takeWhile(slot -> !slot.runAfter().isAfter(now))
                .limit(continuous ? 1 : Long.MAX_VALUE);
    }

    /** The latest slot that is due, as if there were no catching up to do. */
    static Optional<Slot> latestDue(Graph graph, Instant now) {
        return withoutCatchUp(graph)
                .next(null, now)
                .filter(slot -> !slot.runAfter().isAfter(now));
    }

    /** When the schedule next fires, whatever it has still to catch up on. */
    public static Optional<Instant> nextFiring(Graph graph, Instant now) {
        return withoutCatchUp(graph)
                .next(latestDue(graph, now).orElse(null), now)
                .map(Slot::runAfter);
    }

    private static Timetable withoutCatchUp(Graph graph) {
        Schedule schedule = graph.dag().schedule();
        return Timetable.of(
                new Schedule(schedule.timing(), schedule.zone(), schedule.start(), schedule.end(), false, null, null));
    }

    private static List<String> missingFrom(Optional<Graph> one, Optional<Graph> other) {
        return other.stream()
                .flatMap(graph -> graph.nodes().stream())
                .map(Node::id)
                .filter(id -> one.flatMap(graph -> graph.find(id)).isEmpty())
                .toList();
    }
}
