package io.idlewind.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.cli.control.BackfillPreview;
import io.idlewind.cli.control.DagReports;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.Requests;
import io.idlewind.cli.control.RunFilter;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.Backfills;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Run a DAG's schedule over past dates, a few runs at a time, showing progress.",
        footer = {
            "%nIf no scheduler is running, this process does the work.",
            "%nExamples:",
            "  idlewind backfill etl --from 2024-01-01 --to 2024-03-31 --dry-run",
            "  idlewind backfill etl --from 2024-01-01 --to 2024-03-31 --concurrency 8 --rerun failed",
            "  idlewind backfill etl --list"
        })
final class BackfillCommand extends InstallationAction {
    @Mixin
    DagArgument which = new DagArgument();

    @Mixin
    DateRange range = new DateRange();

    @Option(
            names = {"--concurrency", "--max-active-runs"},
            paramLabel = "N",
            description = "How many runs at once (default 10), within the DAG's max_active_runs.")
    @Nullable
    Integer concurrency;

    @Option(
            names = "--rerun",
            paramLabel = "WHICH",
            description = "Which ended runs to run again: none (default), failed or all.")
    Backfill.@Nullable Rerun rerun;

    @Option(
            names = {"-c", "--conf"},
            paramLabel = "JSON",
            description = "The conf of the new runs: a JSON object, @FILE, or - for standard input.")
    @Nullable
    String conf;

    @Option(names = "--dry-run", description = "List the slots and the runs that they have, and start nothing.")
    boolean dryRun;

    @Option(names = "--detach", description = "Leave it to the scheduler, and return at once.")
    boolean detach;

    @Option(names = "--list", description = "List the DAG's backfills.")
    boolean listing;

    @Option(names = "--resume", paramLabel = "ID", description = "Follow a backfill that was started earlier.")
    @Nullable
    String resume;

    @Option(names = "--cancel", paramLabel = "ID", description = "Stop a backfill and cancel its runs.")
    @Nullable
    String cancel;

    @Override
    protected int run(Terminal terminal, Installation installation) throws InterruptedException {
        Backfills backfills = installation.engine().backfills();
        boolean starts = range.isGiven() || concurrency != null || rerun != null || conf != null || dryRun || detach;
        if (Stream.of(starts, listing, resume != null, cancel != null)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new BadInput(
                    "give either --from and --to, or one of --list, --resume and --cancel with no other option");
        }
        RunFilter dates = range.of(installation.engine(), which.dagId, null);
        if (listing) {
            return showAll(backfills, terminal);
        }
        if (cancel != null) {
            find(installation, cancel);
            backfills.cancel(which.dagId, cancel);
            return answer(
                    terminal, DagReports.backfill(cancel, find(installation, cancel)), "Cancelled backfill ", cancel);
        }
        if (resume != null) {
            return follow(resume, installation, terminal);
        }
        if (dates.from() == null || dates.to() == null) {
            throw new BadInput("a backfill needs both ends of its range; give --from and --to");
        }
        Backfill.Order order = new Backfill.Order(
                which.dagId,
                dates.from(),
                dates.to(),
                requireNonNullElse(concurrency, Backfill.DEFAULT_CONCURRENCY),
                requireNonNullElse(rerun, Backfill.Rerun.NONE),
                Inputs.conf(conf, terminal));
        if (backfills.slots(order).findAny().isEmpty()) {
            terminal.note("warning: the schedule has no past slot in that range");
        }
        if (dryRun) {
            return preview(order, installation.engine(), terminal);
        }
        String id = backfills.start(order);
        if (detach) {
            Hints.warnIfUnserved(installation, terminal);
            return answer(terminal, DagReports.backfill(id, find(installation, id)), id);
        }
        return follow(id, installation, terminal);
    }

    private int preview(Backfill.Order order, Engine engine, Terminal terminal) {
        List<Fields> slots = BackfillPreview.of(engine, order);
        Columns table = new Columns("LOGICAL DATE", "ITS RUN", "ACTION");
        slots.forEach(slot -> table.add(slot.get("logical_date"), slot.get("run_state"), slot.get("action")));
        return list(terminal, slots, table);
    }

    private int showAll(Backfills backfills, Terminal terminal) {
        List<Fields> all = new ArrayList<>();
        Columns table = new Columns("BACKFILL", "FROM", "TO", "PROGRESS");
        backfills.of(which.dagId).forEach((id, backfill) -> {
            all.add(DagReports.backfill(id, backfill));
            table.add(id, backfill.order().from(), backfill.order().to(), inWords(backfill));
        });
        return list(terminal, all, table);
    }

    private int follow(String id, Installation installation, Terminal terminal) throws InterruptedException {
        Backfill backfill = find(installation, id);
        terminal.note(
                "Backfill ",
                id,
                ": ",
                Words.count(backfill.progress().total(), "slot"),
                installation.engine().catalog().isPaused(which.dagId) ? ", which wait until the DAG is unpaused" : "");
        if (!installation.isServed()) {
            installation.workOn(backfill.order());
        }
        SchedulerWatch scheduler = new SchedulerWatch(installation, terminal);
        try {
            for (long tenths = 0; !backfill.hasEnded(); backfill = find(installation, id)) {
                long reached =
                        done(backfill) * 10 / Math.max(1, backfill.progress().total());
                if (reached > tenths) {
                    terminal.note("  ", inWords(backfill));
                    tenths = reached;
                }
                terminal.status("  ", inWords(backfill));
                scheduler.look();
                installation.pause();
            }
        } catch (InterruptedException e) {
            terminal.note(
                    "Stopped following it. A scheduler goes on with it, as does: idlewind backfill ",
                    which.dagId,
                    " --resume ",
                    id,
                    installation.options());
            throw e;
        }
        installation.awaitCallbacks();
        answer(terminal, DagReports.backfill(id, backfill), inWords(backfill));
        if (backfill.progress().failed() > 0) {
            terminal.note("See which failed: idlewind runs ", which.dagId, " --state failed", installation.options());
        }
        if (backfill.progress().failed() + backfill.progress().kept() > 0
                && backfill.order().rerun() == Backfill.Rerun.NONE) {
            terminal.note("A slot keeps its run, even a failed one, unless you give --rerun failed or --rerun all.");
        }
        return backfill.progress().failed() > 0
                        || done(backfill) < backfill.progress().total()
                ? FAILED
                : OK;
    }

    private Backfill find(Installation installation, String id) {
        return Requests.backfill(installation.engine(), which.dagId, id);
    }

    private static long done(Backfill backfill) {
        Backfill.Progress progress = backfill.progress();
        return progress.succeeded() + progress.failed() + progress.kept();
    }

    private static String inWords(Backfill backfill) {
        Backfill.Progress progress = backfill.progress();
        return done(backfill) + " of " + progress.total() + " done: " + progress.succeeded() + " succeeded, "
                + progress.failed()
                + " failed, " + progress.kept() + " had a run already"
                + (backfill.hasEnded() ? "" : "; " + backfill.open().size() + " under way");
    }
}
