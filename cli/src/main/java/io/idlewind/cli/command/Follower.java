package io.idlewind.cli.command;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.RunState;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.RunReports;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Waits for runs, and for those that they cause, showing progress and then how they ended. */
final class Follower {
    private final Installation installation;
    private final Inspector inspector;
    private final Terminal terminal;
    private final boolean works;
    private final List<RunKey> followed = new ArrayList<>();
    private final List<RunKey> caused = new ArrayList<>();

    /** If it {@code works}, this process does the work of the runs that it follows. */
    Follower(Installation installation, Terminal terminal, boolean works) {
        this.installation = installation;
        this.terminal = terminal;
        this.works = works;
        inspector = installation.engine().inspector();
    }

    /** Follows runs that exist, and does their work too if nothing else would. Returns the exit status. */
    static int await(Installation installation, Terminal terminal, List<RunKey> runs, boolean json)
            throws InterruptedException {
        Follower follower = new Follower(installation, terminal, !installation.isServed());
        if (follower.works) {
            runs.forEach(installation::workOn);
        }
        for (RunKey run : runs) {
            follower.follow(run, null);
        }
        return follower.conclude(json);
    }

    /** {@code toResume} holds the options of {@code run} that would take the run up again. */
    void follow(RunKey root, @Nullable String toResume) throws InterruptedException {
        followed.add(root);
        SequencedMap<RunKey, Progress> open =
                new LinkedHashMap<>(Map.of(root, new Progress(installation, terminal, "")));
        Set<RunKey> seen = new HashSet<>(Set.of(root));
        SchedulerWatch scheduler = new SchedulerWatch(installation, terminal);
        try {
            while (!open.isEmpty()) {
                if (!works) {
                    scheduler.look();
                }
                Run first = installation.watch(open.sequencedKeySet().getFirst());
                for (RunKey key : List.copyOf(open.keySet())) {
                    Optional<Run> run = key.equals(first.key())
                            ? Optional.of(first)
                            : installation.engine().runs().get(key);
                    // Whether it has settled is asked first, so that no run that it causes is missed.
                    boolean settled = run.filter(inspector::isSettled).isPresent();
                    run.ifPresent(requireNonNull(open.get(key))::show);
                    inspector.consequences(key).stream()
                            .filter(next -> exists(next, seen) && seen.add(next))
                            .forEach(next -> {
                                caused.add(next);
                                open.put(next, new Progress(installation, terminal, next.dagId() + "."));
                                if (works) {
                                    installation.workOn(next);
                                }
                            });
                    if (settled) {
                        open.remove(key);
                    }
                }
            }
        } catch (InterruptedException e) {
            terminal.note(interruption(root, toResume));
            throw e;
        }
        installation.engine().ports().store().sync();
    }

    /** Prints how the runs ended, and returns the exit status, to which the runs that they caused do not count. */
    int conclude(boolean json) {
        List<Run> runs = followed.stream().map(inspector::run).toList();
        Outcomes outcomes = new Outcomes(installation, json ? terminal::note : terminal::print);
        caused.forEach(key -> outcomes.show(inspector.run(key)));
        runs.forEach(outcomes::show);
        if (json) {
            List<Fields> reports = runs.stream()
                    .map(new RunReports(installation.engine())::withConsequences)
                    .toList();
            Fields last = reports.getLast();
            terminal.json(runs.size() == 1 ? last : last.with("earlier_runs", reports.subList(0, runs.size() - 1)));
        }
        return runs.stream().allMatch(run -> run.state() == RunState.SUCCESS) ? Action.OK : Action.FAILED;
    }

    /** A run is listed as a consequence just before it is created. */
    private boolean exists(RunKey run, Set<RunKey> known) {
        return known.contains(run) || installation.engine().runs().get(run).isPresent();
    }

    private String interruption(RunKey run, @Nullable String toResume) {
        if (!works || installation.isRemote()) {
            return "Stopped waiting. The run goes on; to end it: " + Hints.command(installation, "cancel", run);
        }
        return "Stopping. Each task that was running counts as a failed try. To resume, "
                + (toResume == null ? "start `idlewind serve`" : "repeat this command with " + toResume)
                + "; to give up: " + Hints.command(installation, "cancel", run);
    }
}
