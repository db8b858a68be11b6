package io.idlewind.engine.load;

import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The edges between a DAG's tasks, worked out from dependencies between tasks and groups. */
final class Dependencies {
    static final int MOST_EDGES = 2_000_000;

    private final Outline outline;
    private final List<Link> links = new ArrayList<>();
    private final List<Set<Member>> upstream = new ArrayList<>();
    private final List<List<Member>> downstream = new ArrayList<>();
    private final Map<Member, List<Member>> roots = new HashMap<>();
    private final Map<Member, List<Member>> leaves = new HashMap<>();
    private long edges;

    /** A dependency as written. Its depth is that of the innermost group that holds both ends. */
    private record Link(Member above, Member below, Node place, int depth) {}

    Dependencies(Outline outline) {
        this.outline = outline;
        for (int i = 0; i < outline.tasks.size(); i++) {
            upstream.add(new LinkedHashSet<>());
            downstream.add(new ArrayList<>());
        }
    }

    /** Notes what a member's {@code dependencies} name. */
    void dependOn(Node names, Member below, Problems problems) {
        for (Node name : names.list()) {
            if (name.isList()) {
                dependOn(name, below, problems);
            } else if (links.size() <= MOST_EDGES) {
                problems.check(() -> outline.resolve(name, below).forEach(above -> link(above, below, name)));
            }
        }
    }

    void link(Member above, Member below, Node place) {
        link(above, below, place, above.isGroup ? new HashSet<>() : Set.of());
    }

    private void link(Member above, Member below, Node place, Set<Member> passed) {
        if (above.isWithin(below) || below.isWithin(above)) {
            throw place.fault("'" + below.id + "' depends on "
                    + (above.equals(below) ? "itself" : "'" + above.id + "', and one holds the other")
                    + "; remove that dependency");
        }
        if (above.isGroup && above.tasks.isEmpty()) {
            // A group that a factory left empty must not cut the chain that runs through it.
            if (passed.add(above)) {
                above.body
                        .get("dependencies")
                        .forEachText(
                                name -> outline.resolve(name, above).forEach(next -> link(next, below, place, passed)));
            }
            return;
        }
        Member common = below.parent;
        while (common != null && !above.isWithin(common)) {
            common = common.parent;
        }
        links.add(new Link(above, below, place, common == null ? 0 : common.depth));
    }

    /** Draws the edges, inner groups first, since a group's first and last tasks depend on the edges inside it. */
    void connect(Function<Member, TaskDefinition.Role> roles) {
        links.sort(Comparator.comparingInt(link -> -link.depth()));
        for (Link link : links) {
            List<Member> from = link.above().isGroup
                    ? leaves.computeIfAbsent(link.above(), group -> leavesOf(group, roles))
                    : List.of(link.above());
            List<Member> to =
                    link.below().isGroup ? roots.computeIfAbsent(link.below(), this::rootsOf) : List.of(link.below());
            edges += (long) from.size() * to.size();
            if (edges > MOST_EDGES) {
                throw link.place()
                        .fault("the DAG passes the limit of " + MOST_EDGES
                                + " edges; put an EmptyOperator between the two wide stages");
            }
            for (Member below : to) {
                for (Member above : from) {
                    if (upstream(below).add(above)) {
                        downstream(above).add(below);
                    }
                }
            }
        }
    }

    Set<Member> upstream(Member task) {
        return upstream.get(task.index);
    }

    List<Member> downstream(Member task) {
        return downstream.get(task.index);
    }

    private List<Member> rootsOf(Member group) {
        return group.tasks.stream()
                .filter(task -> upstream(task).stream().noneMatch(above -> above.isWithin(group)))
                .toList();
    }

    /** As in Airflow, what follows a group waits for its work and not for its teardowns. */
    private List<Member> leavesOf(Member group, Function<Member, TaskDefinition.Role> roles) {
        Predicate<Member> teardown = task -> roles.apply(task).isTeardown();
        Function<Member, Stream<Member>> next =
                task -> downstream(task).stream().filter(below -> below.isWithin(group));
        Deque<Member> ends = group.tasks.stream()
                .filter(task -> next.apply(task).findAny().isEmpty())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<Member> seen = new HashSet<>(ends);
        List<Member> last = new ArrayList<>();
        while (!ends.isEmpty()) {
            Member task = ends.pop();
            if (teardown.test(task)) {
                upstream(task).stream()
                        .filter(above -> above.isWithin(group)
                                && roles.apply(above) != TaskDefinition.Role.SETUP
                                && seen.add(above))
                        .forEach(ends::add);
            } else if (next.apply(task).allMatch(teardown)) {
                last.add(task);
            }
        }
        return last;
    }

    /** The tasks, each after all that it depends on, and otherwise by id. */
    List<Member> order() {
        int[] waiting = new int[outline.tasks.size()];
        PriorityQueue<Member> ready = new PriorityQueue<>(Comparator.comparing(task -> task.id));
        for (Member task : outline.tasks) {
            waiting[task.index] = upstream(task).size();
            if (waiting[task.index] == 0) {
                ready.add(task);
            }
        }
        List<Member> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            Member task = ready.remove();
            order.add(task);
            for (Member below : downstream(task)) {
                if (--waiting[below.index] == 0) {
                    ready.add(below);
                }
            }
        }
        if (order.size() < waiting.length) {
            throw cycle(task -> waiting[task.index] > 0);
        }
        return order;
    }

    /** Every stuck task has a stuck task above it, so walking upwards must come round. */
    private Fault cycle(Predicate<Member> stuck) {
        Set<Member> walked = new LinkedHashSet<>();
        Member task = outline.tasks.stream().filter(stuck).findFirst().orElseThrow();
        while (walked.add(task)) {
            task = upstream(task).stream().filter(stuck).findFirst().orElseThrow();
        }
        List<Member> path = new ArrayList<>(walked);
        List<Member> ring = path.subList(path.indexOf(task), path.size()).reversed();
        String shown = ring.stream().limit(12).map(member -> member.id).collect(Collectors.joining(" >> "));
        return task.body
                .get("dependencies")
                .fault("the dependencies form a cycle: " + shown + (ring.size() > 12 ? " >> … >> " : " >> ")
                        + ring.getFirst().id + "; remove one of them");
    }
}
