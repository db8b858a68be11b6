package io.idlewind.cli.command;

import static io.idlewind.cli.terminal.Text.Style.BOLD;
import static io.idlewind.cli.terminal.Text.Style.DIM;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.cli.terminal.Text;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.inspect.Explanation;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Cell;
import io.idlewind.engine.run.Census;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows one run as it goes: a line for each task that ends or must wait, and on a terminal what is under way. */
final class Progress {
    /** Past this many, instances of a mapped task get a line only when they fail. */
    private static final int LISTED_INSTANCES = 50;

    private static final int NAMES_SHOWN = 4;
    private static final Duration LONG_WAIT = Duration.ofSeconds(2);
    private static final Set<Phase> NEWS = EnumSet.of(
            Phase.SUCCESS, Phase.FAILED, Phase.UPSTREAM_FAILED, Phase.SKIPPED, Phase.RETRYING, Phase.SLEEPING);

    private final Installation installation;
    private final Terminal terminal;
    private final String prefix;
    private @Nullable Run shown;
    private Instant changedAt = Instant.EPOCH;
    private boolean waitExplained;
    private int width;

    Progress(Installation installation, Terminal terminal, String prefix) {
        this.installation = installation;
        this.terminal = terminal;
        this.prefix = prefix;
    }

    void show(Run run) {
        Run before = shown;
        shown = run;
        if (before == null) {
            terminal.note(BOLD.of(run.key().dagId()), " ", DIM.of(run.key().runId()));
            width = Math.min(
                    40,
                    prefix.length()
                            + run.graph().nodes().stream()
                                    .mapToInt(node -> node.id().length() + roomForInstance(node))
                                    .max()
                                    .orElse(0));
        }
        if (before == null || before.version() != run.version()) {
            changedAt = installation.now();
            showNews(
                    run,
                    before == null || !before.graph().hash().equals(run.graph().hash()) ? null : before.board());
        } else if (!waitExplained && changedAt.plus(LONG_WAIT).isBefore(installation.now())) {
            explainWait(run);
        }
        if (!run.state().isFinal()) {
            showStatus(run);
        }
    }

    private static int roomForInstance(Node node) {
        return !node.isMapped() ? 0 : node.task().mapIndexTemplate() == null ? 4 : 14;
    }

    private void showNews(Run run, @Nullable Board before) {
        Stream<TaskView> news = run.board().where(cell -> NEWS.contains(cell.phase())).stream()
                .filter(tasks -> run.board().width(tasks.node()) <= LISTED_INSTANCES
                        || tasks.cell().phase() == Phase.FAILED)
                .flatMap(tasks ->
                        TaskView.of(tasks).filter(task -> before == null || isNews(before, tasks, task.ref())));
        installation
                .engine()
                .inspector()
                .inDetail(run, news)
                .forEach(task -> terminal.note(
                        "  ",
                        Text.of(task.state()).padded(18),
                        Text.of(prefix, Words.name(task)).padded(width),
                        DIM.of(
                                "  ",
                                Text.of(Words.duration(task.attempt(), installation.now()))
                                        .padded(7),
                                Words.remark(task))));
    }

    private static boolean isNews(Board before, Board.Stretch tasks, TaskRef ref) {
        if (ref.mapIndex() >= before.width(tasks.node())) {
            return true;
        }
        Cell was = before.cell(tasks.node(), ref.mapIndex());
        return was.phase() != tasks.cell().phase()
                || was.tries() != tasks.cell().tries();
    }

    /** What holds it up may be another run that was interrupted, and that nothing is working on. */
    private void explainWait(Run run) {
        Census census = run.board().census();
        if (!run.state().isFinal()
                && census.of(Phase.QUEUED) + census.of(Phase.SLEEPING) + census.of(Phase.RETRYING) == 0) {
            Explanation why = installation.engine().why().run(run);
            terminal.note(
                    "  ",
                    why.sentence(),
                    why.command() == null ? "" : DIM.of(" Try: idlewind ", why.command(), installation.options()));
            waitExplained = true;
        }
    }

    private void showStatus(Run run) {
        Census census = run.board().census();
        int done = census.of(Phase.SUCCESS)
                + census.of(Phase.FAILED)
                + census.of(Phase.UPSTREAM_FAILED)
                + census.of(Phase.SKIPPED);
        int total = run.graph().nodes().stream()
                .mapToInt(node -> Math.max(1, run.board().width(node)))
                .sum();
        String names = run.board().where(cell -> cell.phase().isActive()).stream()
                .flatMap(Board.Stretch::refs)
                .limit(NAMES_SHOWN)
                .map(TaskRef::toString)
                .collect(Collectors.joining(", "));
        long seconds = Duration.between(run.record().header().createdAt(), installation.now())
                .toSeconds();
        terminal.status(
                "  ",
                run.state(),
                " ",
                done,
                "/",
                total,
                "  ",
                Durations.inWords(Duration.ofSeconds(Math.max(0, seconds))),
                "  ",
                DIM.of(
                        names,
                        census.active() > NAMES_SHOWN ? " and " + (census.active() - NAMES_SHOWN) + " more" : ""));
    }
}
