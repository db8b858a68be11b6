package io.idlewind.engine.inspect;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.idlewind.api.TaskState;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.dag.Catalog;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.tries.LogText;
import io.idlewind.engine.tries.Tries;
import io.idlewind.engine.tries.Try;
import io.idlewind.engine.tries.XComBag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads runs for people: the command line, the console and tests. It changes nothing. */
public final class Inspector {
    private final Blobs blobs;
    private final Host host;
    private final Catalog catalog;
    private final Runs runs;
    private final Tries tries;
    private final Starter starter;
    private final Notices notices;

    public Inspector(Ports ports, Catalog catalog, Runs runs, Tries tries, Starter starter, Notices notices) {
        blobs = ports.blobs();
        host = ports.host();
        this.catalog = catalog;
        this.runs = runs;
        this.tries = tries;
        this.starter = starter;
        this.notices = notices;
    }

    /** Throws {@link BadInput} if there is no such DAG or run. */
    public Run run(String dagId, String runId) {
        return find(dagId, runId).orElseThrow(() -> {
            catalog.get(dagId);
            return new BadInput(
                    "DAG '" + dagId + "' has no run '" + runId + "'; `" + host.command("runs", dagId) + "` lists them");
        });
    }

    /** The run that someone means by an id, or by "latest" if no run is really so named: that of the latest logical date. */
    public Run named(String dagId, String name) {
        if (!name.equals("latest")) {
            return run(dagId, name);
        }
        catalog.get(dagId);
        return find(dagId, name)
                .or(() -> latest(dagId))
                .orElseThrow(() -> new BadInput("DAG '" + dagId + "' has no runs yet"));
    }

    public Optional<Run> latest(String dagId) {
        return runs.latest(dagId, null, 1).stream().findFirst();
    }

    public Optional<Run> find(String dagId, String runId) {
        return starter.origin(dagId, runId).flatMap(origin -> runs.get(origin.run()));
    }

    public Run run(RunKey key) {
        return runs.get(key).orElseGet(() -> run(key.dagId(), key.runId()));
    }

    /** Whether its DAG is deployed with another definition, or other files, than the run has. */
    public boolean isOutdated(Run run) {
        DagRecord dag = catalog.get(run.key().dagId());
        return dag.deployed() && !catalog.graph(dag).runsAs(run.graph());
    }

    /** As given. Use {@link Sensitive#maskKeys} before showing it. */
    public Map<String, Object> conf(Run run) {
        return starter.conf(run);
    }

    /** Every instance, from the run's record alone, where one that is with the workers is always {@code QUEUED}. */
    public Stream<TaskView> tasks(Run run) {
        return run.graph().nodes().stream()
                .flatMap(node -> run.board().stretches(node).stream())
                .flatMap(TaskView::of);
    }

    /** The first of the instances that failed, with their tries. */
    public List<TaskView> failures(Run run, int limit) {
        return inDetail(
                        run,
                        run.board().in(Phase.FAILED).stream()
                                .flatMap(TaskView::of)
                                .limit(limit))
                .toList();
    }

    /** The same instances with their tries, read in batches as the stream is consumed. */
    public Stream<TaskView> inDetail(Run run, Stream<TaskView> tasks) {
        return Streams.stream(Iterators.partition(tasks.iterator(), 1000)).flatMap(batch -> {
            Map<TryKey, Stored<Try>> found = tries.getAll(batch.stream()
                    .map(task -> keyOf(run, task))
                    .filter(key -> run.board().cellOf(key).isPresent())
                    .toList());
            return batch.stream().map(task -> detailed(task, found.get(keyOf(run, task))));
        });
    }

    /** One instance with its try; throws {@link BadInput} if the run has no such instance. */
    public TaskView task(Run run, TaskRef ref) {
        Node node = run.graph().node(ref.id());
        int width = run.board().width(node);
        if (ref.mapIndex() >= width || (width > 0 && ref.mapIndex() == TaskRef.UNMAPPED)) {
            throw new BadInput(
                    width == 0
                            ? "task '" + ref.id() + "' has no instances in this run"
                            : "task '" + ref.id() + "' is mapped; name one of " + ref.id() + "[0] to " + ref.id() + "["
                                    + (width - 1) + "]");
        }
        return inDetail(run, Stream.of(TaskView.of(ref, run.board().cell(node, ref.mapIndex()))))
                .findFirst()
                .orElseThrow();
    }

    /** Any try, also one from before a clear. */
    public Optional<Try> attempt(TryKey key) {
        return tries.get(key);
    }

    /** Those of the tries that exist, in the order asked, read as one batch. */
    public Map<TryKey, Try> attempts(List<TryKey> keys) {
        return Maps.transformValues(tries.getAll(keys), Stored::value);
    }

    /** The true states of up to {@code limit} of the instances that these runs have with the workers, in one batch. */
    public Map<TryKey, TaskState> underWay(List<Run> shown, int limit) {
        List<TryKey> keys = shown.stream()
                .flatMap(run -> run.triesOf(run.board().in(Phase.QUEUED)).stream())
                .limit(limit)
                .toList();
        return Maps.transformValues(attempts(keys), Inspector::stateWithWorkers);
    }

    /** A try's XComs as given, with large values fetched. Use {@link Sensitive#maskKeys} before showing them. */
    public Map<String, @Nullable Object> xcom(@Nullable Try attempt) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (attempt != null) {
            XComBag.of(attempt, blobs).forEach((key, entry) -> values.put(key, entry.read(blobs)));
        }
        return values;
    }

    /** A try's log from a position, in characters. While the try runs, it is as of the last heartbeat. */
    public String log(Try attempt, long position) {
        return requireNonNullElse(attempt.output().log(), LogText.EMPTY).readFrom(position, blobs);
    }

    public List<Notice> notices(RunKey run) {
        return notices.of(run);
    }

    /** The runs that a run's tasks have started, by a trigger or through an asset. */
    public List<RunKey> consequences(RunKey run) {
        return starter.consequences(run);
    }

    /** Whether a run has ended, and each of its callbacks and asset updates has been tried. */
    public boolean isSettled(Run run) {
        return run.state().isFinal()
                && run.record().owed().isEmpty()
                && notices(run.key()).stream().noneMatch(Notice::isFresh);
    }

    private static TryKey keyOf(Run run, TaskView task) {
        return new TryKey(run.key(), task.ref(), task.tryNumber());
    }

    private static TaskView detailed(TaskView task, @Nullable Stored<Try> stored) {
        Try attempt = stored == null ? null : stored.value();
        boolean unstarted = attempt == null ? task.state() == TaskState.QUEUED : attempt.startedAt() == null;
        boolean withWorkers = task.state() == TaskState.QUEUED || task.state() == TaskState.UP_FOR_RESCHEDULE;
        TaskState state = attempt != null && withWorkers ? stateWithWorkers(attempt) : task.state();
        return new TaskView(task.ref(), state, task.tryNumber() - (unstarted ? 1 : 0), attempt);
    }

    private static TaskState stateWithWorkers(Try attempt) {
        return attempt.status() == TryStatus.WAITING ? TaskState.UP_FOR_RESCHEDULE : TaskState.RUNNING;
    }
}
