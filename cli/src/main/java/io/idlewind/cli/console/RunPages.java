package io.idlewind.cli.console;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.RunReports;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.inspect.Explanation;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.run.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** What the API says of a run. */
final class RunPages {
    private static final int FAILURES_LISTED = 20;

    private final Engine engine;
    private final Inspector inspector;

    RunPages(Engine engine) {
        this.engine = engine;
        inspector = engine.inspector();
    }

    static Fields explanation(Explanation why) {
        return new Fields().with("sentence", why.sentence()).with("command", why.command());
    }

    /** How an unfinished run is behind its deadline or an SLA, if it is. */
    static Optional<String> lateness(Run run, Instant now) {
        Duration age = Duration.between(run.record().life().dueAt(), now);
        // An ended run that was cleared is judged in advance, since a rerun is late by its nature.
        Duration judged = requireNonNullElse(run.record().watch().lateBy(), Duration.ZERO);
        if (run.state().isFinal() || judged.compareTo(age) > 0) {
            return Optional.empty();
        }
        Duration deadline = run.graph().dag().deadline();
        if (deadline != null && age.compareTo(deadline) > 0) {
            return Optional.of("past its deadline of " + Durations.inWords(deadline));
        }
        return run.graph().bySla().headMap(age).entrySet().stream()
                .flatMap(sla -> sla.getValue().stream()
                        .filter(node -> run.board().stretches(node).stream()
                                .anyMatch(task -> !task.cell().phase().isFinal()))
                        .map(node -> node.id() + " is past its SLA of " + Durations.inWords(sla.getKey())))
                .findFirst();
    }

    Fields run(Request request) {
        Run run = request.run(inspector);
        Map<String, Object> conf = inspector.conf(run);
        return RunReports.summary(run)
                .with(
                        "version",
                        DagPages.versionOf(run, engine.catalog().graph(run.key().dagId()))
                                .hash())
                .with("late", lateness(run, engine.ports().time().now()).orElse(null))
                .with("why", explanation(engine.why().run(run)))
                .with("conf", conf.isEmpty() ? null : Outputs.displayed("conf", conf))
                .with(
                        "failures",
                        inspector.failures(run, FAILURES_LISTED).stream()
                                .map(TaskPages::instance)
                                .toList())
                .with(
                        "callbacks",
                        inspector.notices(run.key()).stream()
                                .filter(notice -> notice.subject().task() == null
                                        || notice.delivery().error() != null)
                                .map(TaskPages::callback)
                                .toList())
                .with(
                        "triggered_runs",
                        inspector.consequences(run.key()).stream()
                                .map(key -> new Fields().with(key))
                                .toList());
    }
}
