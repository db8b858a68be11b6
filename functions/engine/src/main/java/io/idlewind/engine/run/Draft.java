package io.idlewind.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Alert;
import io.idlewind.api.RunState;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Board.Stretch;
import io.idlewind.engine.run.RunRecord.Life;
import io.idlewind.engine.run.RunRecord.Owed;
import io.idlewind.engine.run.RunRecord.Stop;
import io.idlewind.engine.run.RunRecord.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The next version of a run, being decided. Events are applied to it, then {@link #finish} draws the consequences.
 * It reads no clock and no store: the caller writes it conditionally, and only then sends its messages.
 */
public final class Draft {
    /** How long an unsettled run goes unchecked while it has tasks with the workers. */
    public static final Duration SWEEP = Duration.ofMinutes(1);

    private final Run original;
    private final Instant now;
    private final List<Owed> owed;
    private final List<Envelope> wakes = new ArrayList<>();
    private RunRecord.Header header;
    private Board board;
    private Propagation propagation;
    private Life life;
    private Watch watch;
    private @Nullable Instant checkAt;
    private boolean touched;

    public Draft(Run run, Instant now) {
        original = run;
        this.now = now;
        board = new Board(run.graph(), run.board().cells().copy());
        propagation = new Propagation(board, run.key().logicalDate());
        header = run.record().header();
        life = run.record().life();
        watch = run.record().watch();
        checkAt = run.record().checkAt();
        owed = new ArrayList<>(run.record().owed());
        keepTime();
    }

    /** The first version of a run. */
    public static Draft first(RunKey key, Graph graph, RunRecord.Header header, Instant dueAt, Instant now) {
        Life life = new Life(RunState.QUEUED, dueAt, null, null, null, 0, 0);
        RunRecord blank =
                new RunRecord(0, graph.hash(), header, life, "", null, List.of(), new Watch(false, 0, null), null);
        Draft draft = new Draft(new Run(key, blank, new Board(graph, new Cells()), Store.ABSENT), now);
        graph.nodes().forEach(draft.propagation::consider);
        draft.touch();
        return draft;
    }

    public Run original() {
        return original;
    }

    public Board board() {
        return board;
    }

    /** The delayed messages that end the waits which this version begins. */
    public List<Envelope> wakes() {
        return wakes;
    }

    /** Applies a message, unless it is about a try that the run has left behind. */
    public void apply(Message.ToRun message) {
        if (message instanceof Message.Report report) {
            instanceOf(report.key()).filter(task -> task.cell().isOpen()).ifPresent(task -> apply(report, task));
        } else if (message instanceof Message.Wake wake) {
            instanceOf(wake.key()).ifPresent(task -> wake(task, wake.step()));
        }
    }

    /** Ends the run early. Tasks that have not started never will; the sweep closes the tries of the others. */
    public void stop(Stop stop) {
        if (life.state().isFinal()) {
            return;
        }
        life = life.stopping(stop);
        checkAt = now;
        for (Node node : board.graph().nodes()) {
            for (Stretch stretch : stop.spares(node) ? List.<Stretch>of() : board.stretches(node)) {
                Cell cell = stretch.cell();
                if (!cell.isOpen() && !cell.phase().isFinal()) {
                    propagation.move(stretch, cell.current() ? Phase.FAILED : Phase.SKIPPED);
                }
            }
        }
    }

    /** Records a sweep of the given version, and when the next is wanted if the run has not moved on since. */
    public void swept(Run inspected, int stalls, Instant next) {
        watch = new Watch(watch.paused(), stalls, watch.lateBy());
        if (!Objects.equals(life.stop(), inspected.record().life().stop())) {
            checkAt = now;
        } else {
            boolean movedOn = original.version() != inspected.version();
            checkAt = movedOn ? now.plus(SWEEP) : next;
        }
        touch();
    }

    /** Gives the run another parent record, and returns false if it has that one already. */
    public boolean adopt(Key parent) {
        boolean isNew = !parent.equals(header.parent());
        header = new RunRecord.Header(
                header.type(), header.slot(), header.createdAt(), header.hasConf(), header.ignoresPause(), parent);
        return isNew;
    }

    public void followPause(boolean dagIsPaused) {
        watch = new Watch(dagIsPaused && !header.ignoresPause(), watch.stalls(), watch.lateBy());
    }

    /** Fences an ended run against clears and marks, so that it can be removed. */
    public void expire() {
        life = life.stopping(Stop.EXPIRED);
    }

    public void paid(Predicate<Owed> stored) {
        owed.removeIf(stored);
    }

    /** Has the record written even if nothing else changed. */
    public void touch() {
        touched = true;
    }

    /**
     * Decides what the events mean for the other tasks and for the run.
     *
     * @param pastAllows whether the previous run lets a task that depends on it go
     * @param heard whether anyone listens for an alert
     */
    public Dispatch finish(Predicate<Node> pastAllows, Dispatch.Room room, Predicate<Alert.Kind> heard) {
        propagation.settle();
        if (board.graph().dag().failFast() && life.stop() == null && hasNewFailure()) {
            stop(new Stop("a task failed, and the DAG has fail_fast", RunState.FAILED, true));
            propagation.settle();
        }
        if (board.graph().dependsOnPast()) {
            board.in(Phase.HELD).stream()
                    .filter(held -> pastAllows.test(held.node()))
                    .forEach(held -> propagation.move(held, Phase.READY));
        }
        Dispatch dispatch = new Dispatch(original, board, room);
        if (!life.state().isFinal()) {
            proceed(dispatch);
        }
        owed.removeIf(alert -> !heard.test(alert.kind()));
        planNextCheck();
        return dispatch;
    }

    public boolean isChanged() {
        RunRecord old = original.record();
        return touched
                || !life.equals(old.life())
                || !watch.equals(old.watch())
                || !owed.equals(old.owed())
                || boardChanged();
    }

    /** The slots that this version takes of each shared limit. */
    public Map<String, Integer> usage() {
        return Dispatch.usage(board, life.state());
    }

    /** Lets the run go on after tasks have been cleared or marked, possibly on another board. */
    void reopen(Board edited, int spentTries) {
        if (Stop.EXPIRED.equals(life.stop())) {
            throw new BadInput("run '" + original.key().runId()
                    + "' is past its retention and is being removed; trigger a new one");
        }
        boolean afresh = life.state().isFinal();
        if (!afresh && life.stop() != null) {
            throw new BadInput("run '" + original.key().runId() + "' is being stopped; try again when it has ended");
        }
        RunState state = afresh ? RunState.QUEUED : life.state();
        life = new Life(state, life.dueAt(), afresh ? null : life.startedAt(), null, null, life.pass() + 1, spentTries);
        // A rerun is late by its nature, and whoever asked for it knows.
        watch = afresh ? new Watch(watch.paused(), 0, Lateness.NEVER) : watch;
        board = edited;
        propagation = new Propagation(board, original.key().logicalDate());
        board.graph().nodes().forEach(propagation::consider);
    }

    RunRecord toRecord(String cells, @Nullable String base) {
        RunRecord old = original.record();
        return new RunRecord(
                old.revision() + 1, board.graph().hash(), header, life, cells, base, List.copyOf(owed), watch, checkAt);
    }

    /** Whether this version newly wants a check on the second: at once, or for a timeout, SLA or deadline. */
    boolean setsAlarm() {
        boolean moved = checkAt != null && !checkAt.equals(original.record().checkAt());
        return now.equals(checkAt) || (moved && nextAlarm().equals(Optional.ofNullable(checkAt)));
    }

    private Optional<Stretch> instanceOf(TryKey key) {
        int index = key.task().mapIndex();
        return board.cellOf(key)
                .map(cell -> new Stretch(board.graph().node(key.task().id()), index, index + 1, cell));
    }

    private void apply(Message.Report report, Stretch task) {
        Node node = task.node();
        boolean stopped = life.stop() != null && !life.stop().spares(node);
        switch (report.status()) {
            case SUCCESS -> succeed(report, task);
            case SKIPPED -> propagation.move(task, Phase.SKIPPED);
            case FAILED -> propagation.move(task, Phase.FAILED);
            case RETRY -> {
                propagation.move(task, stopped ? Phase.FAILED : Phase.RETRYING);
                wakes.add(Envelope.at(report.wakeAt(), new Message.Wake(report.key(), 0)));
            }
            case CLEARED -> {
                if (stopped) {
                    propagation.move(task, Phase.FAILED);
                } else {
                    board.clear(task);
                    propagation.consider(node);
                }
            }
            case WAITING -> sleep(report, task);
            case RUNNING -> {}
        }
    }

    private void succeed(Message.Report report, Stretch task) {
        Node node = task.node();
        if (report.followed() != null) {
            board.graph()
                    .skippedBy(node, report.followed())
                    .forEach(skipped -> board.setSkip(node, task.from(), skipped));
        }
        if (report.lengths() != null) {
            report.lengths().forEach((key, length) -> board.setLength(node, key, length));
        }
        propagation.move(task, Phase.SUCCESS);
    }

    /** A sensor under a limit gives up its slots and asks again for each check. Any other just stops being counted. */
    private void sleep(Message.Report report, Stretch task) {
        if (task.cell().phase() == Phase.QUEUED && task.cell().step() < report.step()) {
            board.set(task.node(), task.from(), task.to(), task.cell().atStep(Phase.SLEEPING, report.step()));
            if (task.node().isLimited()) {
                wakes.add(Envelope.at(report.wakeAt(), new Message.Wake(report.key(), report.step())));
            }
        }
    }

    private void wake(Stretch task, int step) {
        Phase waiting = step == 0 ? Phase.RETRYING : Phase.SLEEPING;
        if (task.cell().phase() == waiting && task.cell().step() == step) {
            board.set(task.node(), task.from(), task.to(), task.cell().atStep(Phase.READY, step));
        }
    }

    private boolean hasNewFailure() {
        return board.census().of(Phase.FAILED) > original.board().census().of(Phase.FAILED);
    }

    private void proceed(Dispatch dispatch) {
        Census census = board.census();
        if (census.active() == 0) {
            end();
        } else if (census.active() == census.of(Phase.HELD)) {
            // Its place among the active runs may be just what the previous run needs.
            life = life.in(RunState.QUEUED, life.startedAt(), null);
        } else if (mayStartTasks() && (life.state() == RunState.RUNNING || dispatch.admitRun())) {
            life = life.in(RunState.RUNNING, requireNonNullElse(life.startedAt(), now), null);
            if (census.of(Phase.READY) > 0) {
                dispatch.sendReadyTasks(census.of(Phase.QUEUED));
            }
        }
    }

    /** The teardowns of a run that is being stopped do not wait for its DAG to be unpaused. */
    private boolean mayStartTasks() {
        return !watch.paused() || life.stop() != null;
    }

    private void end() {
        Stop stop = life.stop();
        boolean failed = stop != null
                ? stop.ending() == RunState.FAILED
                : board.graph().leaves().stream()
                        .anyMatch(leaf -> board.tally(leaf).failures() > 0);
        life = life.in(failed ? RunState.FAILED : RunState.SUCCESS, requireNonNullElse(life.startedAt(), now), now);
        List<Node> culprits = board.failedTasks();
        String reason = Stream.of(
                        stop == null ? "" : stop.reason(),
                        culprits.isEmpty() ? "" : "failed: " + Lateness.names(culprits))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
        owed.add(new Owed("end-" + life.pass(), failed ? Alert.Kind.FAILURE : Alert.Kind.SUCCESS, reason));
    }

    /** Judges the SLAs, the deadline and the timeout that have come due. */
    private void keepTime() {
        if (life.state().isFinal()) {
            return;
        }
        Optional<Duration> next = Lateness.next(board.graph(), watch.lateBy());
        while (next.isPresent() && !life.dueAt().plus(next.get()).isAfter(now)) {
            owed.addAll(Lateness.missedAt(board, next.get()));
            watch = new Watch(watch.paused(), watch.stalls(), next.get());
            next = Lateness.next(board.graph(), next.get());
        }
        if (timeoutAt().filter(time -> !time.isAfter(now)).isPresent()) {
            String timeout =
                    Durations.inWords(requireNonNull(board.graph().dag().runTimeout()));
            stop(new Stop("the run took longer than its dagrun_timeout of " + timeout, RunState.FAILED, false));
        }
    }

    private Optional<Instant> timeoutAt() {
        Duration timeout = board.graph().dag().runTimeout();
        boolean spent = life.stop() != null && !life.stop().sparesTeardowns();
        return timeout == null || life.startedAt() == null || spent
                ? Optional.empty()
                : Optional.of(life.startedAt().plus(timeout));
    }

    private Optional<Instant> nextAlarm() {
        Optional<Instant> late = Lateness.next(board.graph(), watch.lateBy()).map(life.dueAt()::plus);
        Optional<Instant> timeout = timeoutAt();
        return late.isEmpty() || (timeout.isPresent() && timeout.get().isBefore(late.get())) ? timeout : late;
    }

    /** A busy run keeps its time, because moving it costs two writes to the index. */
    private void planNextCheck() {
        if (life.state().isFinal() && owed.isEmpty()) {
            checkAt = null;
            return;
        }
        Instant next = now.plus(SWEEP);
        if (checkAt != null && (checkAt.isBefore(next) || (owed.isEmpty() && !boardChanged()))) {
            next = checkAt;
        }
        Optional<Instant> alarm = life.state().isFinal() ? Optional.empty() : nextAlarm();
        checkAt = alarm.isPresent() && alarm.get().isBefore(next) ? alarm.get() : next;
    }

    private boolean boardChanged() {
        return !board.cells().sameAs(original.board().cells())
                || !board.graph().hash().equals(original.graph().hash());
    }
}
