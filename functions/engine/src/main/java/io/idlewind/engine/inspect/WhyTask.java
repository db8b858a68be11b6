package io.idlewind.engine.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.api.Times;
import io.idlewind.api.TriggerRule;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.limit.Limit;
import io.idlewind.engine.limit.Limiter;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Cell;
import io.idlewind.engine.run.Dispatch;
import io.idlewind.engine.run.Judge;
import io.idlewind.engine.run.Past;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.run.Tally;
import io.idlewind.engine.run.Verdict;
import io.idlewind.engine.tries.Try;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains one task instance, by the same rules that the engine decided it with. */
final class WhyTask {
    private final Run run;
    private final Board board;
    private final TaskView view;
    private final Node node;
    private final int index;
    private final Runs runs;
    private final Limiter limiter;
    private final Instant now;

    WhyTask(Run run, TaskView view, Runs runs, Limiter limiter, Instant now) {
        this.run = run;
        this.view = view;
        this.runs = runs;
        this.limiter = limiter;
        this.now = now;
        board = run.board();
        node = run.graph().node(view.ref().id());
        index = view.ref().mapIndex();
    }

    static String arguments(Run run) {
        return run.key().dagId() + " " + run.key().runId();
    }

    static String clearFailures(Run run) {
        return "clear " + arguments(run) + " --failed --downstream";
    }

    Explanation explain() {
        Cell cell = board.cell(node, index);
        Try attempt = view.attempt();
        return switch (cell.phase()) {
            case PENDING, EXPANDED -> pending();
            case HELD -> held();
            case READY -> ready();
            case QUEUED, SLEEPING ->
                attempt == null ? say("is queued, and no worker has taken it yet") : withWorkers(attempt);
            case RETRYING -> retrying(requireNonNull(attempt));
            case SUCCESS ->
                say(
                        attempt == null || attempt.reason() != null || attempt.status() != TryStatus.SUCCESS
                                ? "was marked success"
                                : "succeeded");
            case FAILED, SKIPPED, UPSTREAM_FAILED ->
                attempt != null && attempt.reason() != null ? endedByItself(attempt) : neverRan(cell.phase());
        };
    }

    private Explanation pending() {
        List<Node> awaited = matching(
                Stream.of(node.gates(), node.neededSetups(), node.upstream(), sources())
                        .flatMap(List::stream),
                tally -> tally.unfinished() > 0);
        return awaited.isEmpty()
                ? say("is about to be scheduled")
                : say(
                        "is waiting for " + Explanation.some(awaited) + " to end" + rule(),
                        "why " + arguments(run) + " " + awaited.getFirst());
    }

    private Explanation held() {
        return Past.previous(runs, run)
                .flatMap(previous -> Past.blocker(previous, node).map(blocker -> {
                    boolean failed = previous.board().tally(blocker).failures() > 0;
                    return say(
                            "depends on the past, and " + blocker + " " + (failed ? "failed" : "has not ended")
                                    + " in run " + previous.key().runId(),
                            failed ? clearFailures(previous) : "why " + arguments(previous) + " " + blocker);
                }))
                .orElseGet(() -> say("is about to be scheduled"));
    }

    private Explanation ready() {
        if (run.record().watch().paused()) {
            return say("is ready, but its DAG is paused", "unpause " + run.key().dagId());
        }
        if (run.state() == RunState.QUEUED) {
            List<RunKey> active = holders(run.graph().runLimit().flatMap(limiter::get));
            return say(
                    "is waiting for max_active_runs, behind "
                            + (active.isEmpty()
                                    ? "older runs"
                                    : Explanation.some(
                                            active.stream().map(RunKey::runId).toList())),
                    active.isEmpty()
                            ? null
                            : "why " + active.getFirst().dagId() + " "
                                    + active.getFirst().runId());
        }
        int queued = board.census().of(Phase.QUEUED);
        Integer maxTasks = run.graph().dag().maxActiveTasks();
        if (queued >= Math.min(Dispatch.WINDOW, requireNonNullElse(maxTasks, Dispatch.WINDOW))) {
            return say("is waiting for one of the run's " + queued + " active tasks to end"
                    + (maxTasks == null ? "" : " (max_active_tasks)"));
        }
        for (Claim claim : node.claims()) {
            Optional<Limit> limit = limiter.get(claim.limit());
            int capacity = limit.map(Limit::capacity).orElse(0);
            String taken = Explanation.some(holders(limit));
            if (claim.limit().startsWith(Claim.POOLS)) {
                String pool = claim.limit().substring(Claim.POOLS.length());
                return say(
                        "is waiting for pool " + pool + ", which has " + capacity + " slots"
                                + (taken.isEmpty() ? "" : ", in use by " + taken),
                        "pools set " + pool + " " + (capacity + claim.slots()));
            }
            if (limit.map(Limit::used).orElse(0) >= capacity) {
                return say("is waiting for max_active_tis_per_dag, as it is running in " + taken);
            }
        }
        return say(
                node.task().capacity().maxPerRun() == null
                        ? "is about to be queued"
                        : "is waiting for max_active_tis_per_dagrun");
    }

    private Explanation withWorkers(Try attempt) {
        Try.Job job = attempt.job();
        Try.Lease lease = attempt.lease();
        String log = "logs " + instance();
        if (attempt.status() == TryStatus.WAITING) {
            String what = job != null && job.id() != null ? "external job " + job.id() : "its condition";
            return say("is waiting for " + what + ", and will check again at " + time(attempt.wakeAt()), log);
        }
        if (lease == null) {
            return say("has just ended");
        }
        return lease.until().isBefore(now)
                ? say("has lost its worker, and the next sweep will fail or repeat it", log)
                : say("has been running since " + time(attempt.startedAt()), log + " --follow");
    }

    private Explanation retrying(Try attempt) {
        return say(
                "failed on try " + view.tryNumber() + " (" + cause(attempt) + ") and will be retried at "
                        + time(attempt.wakeAt()),
                clear());
    }

    private Explanation endedByItself(Try attempt) {
        return view.state() == TaskState.SKIPPED
                ? say("was skipped: " + cause(attempt))
                : say("failed on try " + view.tryNumber() + ": " + cause(attempt), clear());
    }

    private Explanation neverRan(Phase phase) {
        Optional<Node> gate = node.gates().stream()
                .filter(above -> board.skips(above, node, index))
                .findFirst();
        if (gate.isPresent()) {
            return say("was skipped because " + gate.get() + " did not choose it");
        }
        if (Judge.isOutOfSeason(run.graph(), node, run.key().logicalDate())) {
            return say("was skipped because the run's date is outside its start_date and end_date");
        }
        List<Node> above = Stream.of(node.neededSetups(), node.upstream(), sources())
                .flatMap(List::stream)
                .distinct()
                .toList();
        if (phase == Phase.UPSTREAM_FAILED) {
            List<Node> origins =
                    matching(Stream.concat(above.stream(), node.ancestors().stream()), tally -> tally.failed() > 0);
            return origins.isEmpty()
                    ? say("did not run, as the tasks above it gave it nothing to go on" + rule(), clear())
                    : say(
                            "did not run because " + Explanation.some(origins) + " failed" + rule(),
                            origins.size() > 1 ? clearFailures(run) : clear(arguments(run) + " " + origins.getFirst()));
        }
        int width = node.expansion()
                .filter(_ -> index == TaskRef.UNMAPPED)
                .map(expansion -> Judge.width(board, expansion).orElse(-1))
                .orElse(-1);
        if (phase == Phase.FAILED) {
            return say(
                    width > Limits.MAPPED_INSTANCES
                            ? "would have more than the limit of " + Limits.MAPPED_INSTANCES + " instances"
                            : "was marked failed",
                    clear());
        }
        RunRecord.Stop stop = run.record().life().stop();
        if (stop != null) {
            return say("was skipped because " + stop.reason(), clear());
        }
        if (Judge.verdict(board, node, index) != Verdict.SKIPPED) {
            return say(width == 0 ? "was skipped because it is mapped over an empty list" : "was marked skipped");
        }
        boolean wantsFailure = node.task().triggerRule() == TriggerRule.ONE_FAILED;
        List<Node> skipped = matching(above.stream(), tally -> tally.skipped() > 0);
        String what = wantsFailure
                ? "nothing above it failed"
                : skipped.isEmpty() || node.task().triggerRule() == TriggerRule.ALL_SKIPPED
                        ? "of how " + Explanation.some(above) + " ended"
                        : Explanation.some(skipped) + " was skipped";
        return say("was skipped because " + what + ", and its trigger rule is "
                + node.task().triggerRule());
    }

    private List<Node> sources() {
        return node.expansion().map(Expansion::sources).orElse(List.of());
    }

    private List<Node> matching(Stream<Node> nodes, Predicate<Tally> test) {
        return nodes.distinct()
                .filter(other -> test.test(board.tally(other, node, index)))
                .toList();
    }

    private String rule() {
        TriggerRule rule = node.task().triggerRule();
        return rule == TriggerRule.ALL_SUCCESS ? "" : " (its trigger rule is " + rule + ")";
    }

    private String clear() {
        return clear(instance());
    }

    /** In a run that was stopped, clearing one task would leave the other branches skipped. */
    private String clear(String task) {
        return run.record().life().stop() == null ? "clear " + task + " --downstream" : clearFailures(run);
    }

    /** Brackets mean something to a shell. */
    private String instance() {
        return arguments(run) + " " + (index == TaskRef.UNMAPPED ? view.ref() : "'" + view.ref() + "'");
    }

    private Explanation say(String predicate) {
        return say(predicate, null);
    }

    private Explanation say(String predicate, @Nullable String command) {
        return new Explanation(view.ref() + " " + predicate + (predicate.endsWith(".") ? "" : "."), command);
    }

    private static List<RunKey> holders(Optional<Limit> limit) {
        return limit.stream()
                .flatMap(found -> found.holders().stream())
                .map(Limit.Holder::run)
                .toList();
    }

    private static String cause(Try attempt) {
        return String.valueOf(attempt.reason()).lines().findFirst().orElse("");
    }

    private static String time(@Nullable Instant time) {
        return Times.format(requireNonNull(time).truncatedTo(ChronoUnit.SECONDS));
    }
}
