package io.idlewind.engine.run;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Board.Stretch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Chooses which ready tasks go to the workers now, highest priority first, within every limit. */
public final class Dispatch {
    /**
     * The most tasks of one run that are with the workers at once. It is more than a queue can keep busy on Lambda,
     * and it bounds the work of a write, a sweep and a cancel.
     */
    public static final int WINDOW = 2000;

    /** Says how many slots of a shared limit the run may hold in all, when it asks with the given rank. */
    public interface Room {
        Room NONE = (_, _) -> 0;

        int allowance(String limit, String rank);
    }

    /** The slots that a run waits for: {@code each} at a time, {@code total} in all. The lowest rank is served first. */
    public record Want(String rank, int each, int total) {
        Want and(Want later) {
            return rank.equals(later.rank) ? new Want(rank, each, total + later.total) : this;
        }
    }

    private final Run run;
    private final Board board;
    private final Room room;
    private final List<Message.Execute> sent = new ArrayList<>();
    private final Set<String> raised = new TreeSet<>();
    private final Map<String, Want> wants = new TreeMap<>();

    Dispatch(Run run, Board board, Room room) {
        this.run = run;
        this.board = board;
        this.room = room;
    }

    public List<Message.Execute> sent() {
        return sent;
    }

    /** The limits of which the run now needs more. They must be reserved before the run is written. */
    public Set<String> raised() {
        return raised;
    }

    public Map<String, Want> wants() {
        return wants;
    }

    static Map<String, Integer> usage(Board board, RunState state) {
        Map<String, Integer> usage = new TreeMap<>();
        if (state == RunState.RUNNING) {
            board.graph().runLimit().ifPresent(limit -> usage.put(limit, 1));
        }
        if (board.graph().limitsTasks()) {
            for (Stretch queued : board.in(Phase.QUEUED)) {
                queued.node()
                        .claims()
                        .forEach(claim -> usage.merge(claim.limit(), claim.slots() * queued.size(), Integer::sum));
            }
        }
        return usage;
    }

    /** Whether the run may become one of its DAG's active runs. The oldest logical date goes first. */
    boolean admitRun() {
        Optional<String> limit = board.graph().runLimit();
        if (limit.isEmpty()) {
            return true;
        }
        String rank = backfillsLast() + RunKey.sortable(run.key().logicalDate());
        if (room.allowance(limit.get(), rank) < 1) {
            wants.put(limit.get(), new Want(rank, 1, 1));
            return false;
        }
        raised.add(limit.get());
        return true;
    }

    void sendReadyTasks(int alreadyQueued) {
        int free = Math.min(WINDOW, requireNonNullElse(board.graph().dag().maxActiveTasks(), WINDOW)) - alreadyQueued;
        if (free <= 0) {
            return;
        }
        Map<String, Integer> usage = usage(board, RunState.RUNNING);
        List<Stretch> ready = board.in(Phase.READY);
        ready.sort(Comparator.comparingInt(
                stretch -> -stretch.node().task().capacity().priority()));
        for (int i = 0; i < ready.size() && sent.size() < free; i++) {
            Stretch stretch = ready.get(i);
            int count = Math.min(Math.min(stretch.size(), free - sent.size()), roomInRun(stretch.node()));
            send(stretch, withinSharedLimits(stretch.node(), count, usage));
        }
    }

    private int roomInRun(Node node) {
        Integer cap = node.task().capacity().maxPerRun();
        if (cap == null) {
            return WINDOW;
        }
        return cap
                - board.stretches(node).stream()
                        .filter(s -> s.cell().phase() == Phase.QUEUED)
                        .mapToInt(Stretch::size)
                        .sum();
    }

    /** Takes slots of all of a task's limits or of none, so that no two runs can each hold what the other needs. */
    private int withinSharedLimits(Node node, int wanted, Map<String, Integer> usage) {
        int count = wanted;
        Claim tightest = null;
        int shortfall = 0;
        for (Claim claim : count > 0 ? node.claims() : List.<Claim>of()) {
            int fits =
                    (room.allowance(claim.limit(), rank(node)) - usage.getOrDefault(claim.limit(), 0)) / claim.slots();
            if (Math.max(0, fits) < count) {
                shortfall = count - Math.max(0, fits);
                count -= shortfall;
                tightest = claim;
            }
        }
        if (tightest != null) {
            wants.merge(
                    tightest.limit(), new Want(rank(node), tightest.slots(), tightest.slots() * shortfall), Want::and);
        }
        for (Claim claim : count > 0 ? node.claims() : List.<Claim>of()) {
            usage.merge(claim.limit(), claim.slots() * count, Integer::sum);
            raised.add(claim.limit());
        }
        return count;
    }

    private void send(Stretch ready, int count) {
        Cell queued = ready.cell().queued();
        board.set(ready.node(), ready.from(), ready.from() + count, queued);
        for (int index = ready.from(); index < ready.from() + count; index++) {
            TryKey key = new TryKey(run.key(), new TaskRef(ready.node().id(), index), queued.tries());
            sent.add(new Message.Execute(key, queued.step()));
        }
    }

    private String rank(Node node) {
        long lowForHighPriority = 5_000_000_000L - node.task().capacity().priority();
        return backfillsLast()
                + lowForHighPriority
                + RunKey.sortable(run.record().header().createdAt());
    }

    private String backfillsLast() {
        return run.type() == RunType.BACKFILL ? "1" : "0";
    }
}
