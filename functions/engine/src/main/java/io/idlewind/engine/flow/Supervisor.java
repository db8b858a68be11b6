package io.idlewind.engine.flow;

import io.idlewind.api.RunState;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Draft;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.run.Selection;
import io.idlewind.engine.storage.Contention;
import io.idlewind.engine.tries.Tries;
import io.idlewind.engine.tries.Try;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Steps in on runs from outside: the sweep, and the commands that clear, mark and cancel. */
public final class Supervisor {
    private final Ports ports;
    private final Runs runs;
    private final Tries tries;
    private final Driver driver;
    private final Aftermath aftermath;
    private final Notices notices;
    private final Predicate<String> isPaused;

    public Supervisor(Ports ports, Runs runs, Tries tries, Driver driver, Notices notices, Predicate<String> isPaused) {
        this.isPaused = isPaused;
        this.ports = ports;
        this.runs = runs;
        this.tries = tries;
        this.driver = driver;
        this.notices = notices;
        aftermath = new Aftermath(ports, notices);
    }

    /** Sweeps a run if it is due. A {@code forced} sweep waits for no time and trusts no message, as after a restart. */
    public void sweep(RunKey key, boolean forced) {
        runs.get(key).ifPresent(run -> {
            Instant due = run.record().checkAt();
            if (due != null && (forced || !due.isAfter(ports.time().now()))) {
                new Sweep(ports, tries, aftermath, run, forced).carryOut(driver, isPaused.test(key.dagId()));
            }
        });
    }

    /** Clears or marks tasks, stopping those among them that are running, and returns the tasks that it changed. */
    public List<TaskRef> edit(RunKey key, Edit edit) {
        Set<TryKey> closed = new HashSet<>();
        AtomicReference<@Nullable List<TaskRef>> changed = new AtomicReference<>();
        for (Contention contention = new Contention(ports); ; contention.backOff(key.address())) {
            Run run = existing(key);
            for (TryKey open : openTries(run, edit.touches(run, run.board()))) {
                if (closed.add(open)) {
                    Try ended = tries.close(open, edit.closesAs(), edit.closesAs(), edit.reason());
                    notices.postForEnd(
                            run, open, run.graph().node(open.task().id()).task(), ended);
                }
            }
            Consumer<Draft> change = draft -> {
                List<Board.Stretch> touched = edit.touches(draft.original(), draft.board());
                // A task may have been dispatched since the tries were closed. Then it is closed in the next round.
                boolean fenced = closed.containsAll(openTries(run, touched));
                changed.set(
                        fenced ? touched.stream().flatMap(Board.Stretch::refs).toList() : null);
                if (fenced) {
                    stopJobsAwaitingRetry(run, touched);
                    edit.applyTo(draft);
                    draft.followPause(isPaused.test(key.dagId()));
                }
            };
            driver.advance(run, change, Set.of(), false);
            List<TaskRef> done = changed.get();
            if (done != null) {
                ports.store().sync();
                return done;
            }
        }
    }

    /** Runs an ended run again for a new parent record, once, and returns whether it is now that parent's. */
    public boolean rerun(RunKey key, Graph definition, Key parent) {
        Consumer<Draft> change = draft -> {
            if (draft.original().state().isFinal() && draft.adopt(parent)) {
                new Edit.Clear(Selection.ALL, definition).applyTo(draft);
                draft.followPause(isPaused.test(key.dagId()));
            }
        };
        return parent.equals(driver.advance(existing(key), change, Set.of(), false)
                .record()
                .header()
                .parent());
    }

    /**
     * Ends a run early: running tasks are stopped and the rest are skipped. Teardowns still run, unless it is cancelled
     * a second time.
     *
     * @return false if it had already ended
     */
    public boolean cancel(RunKey key, RunState ending) {
        Run run = existing(key);
        if (run.state().isFinal()) {
            return false;
        }
        String reason = ending == RunState.SUCCESS ? "the run was marked success" : "the run was cancelled";
        RunRecord.Stop stop =
                new RunRecord.Stop(reason, ending, run.record().life().stop() == null);
        stopJobsAwaitingRetry(run, run.board().where(cell -> cell.phase().isActive()));
        driver.advance(run, draft -> draft.stop(stop), Set.of(), false);
        sweep(key, false);
        ports.store().sync();
        return true;
    }

    private void stopJobsAwaitingRetry(Run run, List<Board.Stretch> tasks) {
        List<Board.Stretch> between = tasks.stream()
                .filter(task -> task.node().task().kind() == TaskDefinition.Kind.EXTERNAL_JOB)
                .filter(task -> task.cell().current() && !task.cell().isOpen())
                .toList();
        for (TryKey key : run.triesOf(between)) {
            Try.Job job = tries.jobLeftBy(key);
            if (job != null) {
                notices.postStop(run, key, job);
            }
        }
    }

    private static List<TryKey> openTries(Run run, List<Board.Stretch> tasks) {
        return run.triesOf(tasks.stream().filter(task -> task.cell().isOpen()).toList());
    }

    private Run existing(RunKey key) {
        return runs.get(key)
                .orElseThrow(() -> new BadInput("DAG '" + key.dagId() + "' has no run '" + key.runId() + "'"));
    }
}
