package io.idlewind.engine.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.idlewind.api.Alert;
import io.idlewind.api.Connection;
import io.idlewind.api.Dags;
import io.idlewind.api.PastRun;
import io.idlewind.api.RunInfo;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskInfo;
import io.idlewind.api.XCom;
import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.Workbench;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Values;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.operator.Conversions;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.run.Past;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.secret.Connections;
import io.idlewind.engine.template.Templates;
import io.idlewind.engine.tries.JavaTypes;
import io.idlewind.engine.tries.LogWriter;
import io.idlewind.engine.tries.Redactor;
import io.idlewind.engine.tries.Try;
import io.idlewind.engine.tries.XComBag;
import io.idlewind.engine.tries.XComWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The world of one step, or of one callback. Whatever costs a request is fetched only when it is asked for. */
final class Context implements Workbench, AutoCloseable {
    private final Toolkit kit;
    private final Run run;
    private final Node node;
    private final TryKey key;
    private final Try attempt;
    private final @Nullable Alert alert;
    private final DagView dag;
    private final Redactor redactor = new Redactor();
    private final LogWriter log;
    private final XComWriter pushed;
    private final XComs xcom;
    private final Supplier<Map<String, Object>> conf = Suppliers.memoize(this::readConf);
    private final Supplier<Map<String, Object>> params = Suppliers.memoize(this::mergeParams);
    private final Supplier<Map<String, MappedItems.Item>> items = Suppliers.memoize(this::pickItems);
    private final Supplier<Path> scratch = Suppliers.memoize(this::makeScratch);
    private final Supplier<Optional<PastRun>> previousSuccess = Suppliers.memoize(this::findPreviousSuccess);
    private final Map<String, Object> labelNames = new ConcurrentHashMap<>();
    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();

    /** Blobs are named after the {@code owner}, so that no two workers can write the same one. */
    Context(Toolkit kit, Run run, TryKey key, Try attempt, long owner, @Nullable Alert alert, Runnable saving) {
        this.kit = kit;
        this.run = run;
        this.key = key;
        this.attempt = attempt;
        this.alert = alert;
        node = run.graph().node(key.task().id());
        dag = new DagView(run.graph(), kit.bundles());
        Blobs blobs = kit.ports().blobs();
        AtomicInteger made = new AtomicInteger();
        Supplier<String> name =
                () -> key.run().folder() + HexFormat.of().toHexDigits(owner) + "-" + made.incrementAndGet();
        log = new LogWriter(
                blobs, () -> name.get() + "-log", redactor, attempt.output().log());
        pushed = new XComWriter(blobs, () -> name.get() + "-xcom", XComBag.of(attempt, blobs));
        xcom = new XComs(kit, run, node, key.task().mapIndex(), pushed, saving);
    }

    Graph graph() {
        return run.graph();
    }

    Node node() {
        return node;
    }

    Redactor redactor() {
        return redactor;
    }

    XComWriter pushed() {
        return pushed;
    }

    /** What the operator has offered to {@code map_index_template}. */
    Map<String, Object> labelNames() {
        return labelNames;
    }

    /** This instance's item of each list that its task or group is mapped over, as stored. */
    Map<String, @Nullable Object> items() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        items.get().forEach((name, item) -> values.put(name, item.value()));
        return values;
    }

    /** The text with its secret environment variables filled in. On AWS a variable of that name serves. */
    String withSecrets(String text) {
        return Placeholders.fillSecrets(text, name -> {
            String value = Optional.ofNullable(kit.ports().host().environment().get(name))
                    .or(() -> variable(name))
                    .orElseThrow(() -> new TaskFailure("$" + name
                            + " is a secret, so it was not stored with the DAG, and this worker does not have it;"
                            + " set it in the worker's environment, or run `"
                            + command("variables", "add", name) + "`"));
            redactor.add(value);
            return value;
        });
    }

    @Override
    public Dag source() {
        return dag.source();
    }

    @Override
    public @Nullable Object pull(String taskId, String name, Type type) {
        return xcom.pull(taskId, name, type, dag.classLoader());
    }

    @Override
    public @Nullable Object item(String name, Type type, Collection<?> examples) {
        MappedItems.Item item = requireNonNull(items.get().get(name), name);
        JavaType stored = JavaTypes.named(item.type(), dag.classLoader());
        JavaType actual = !examples.isEmpty()
                ? JavaTypes.ofItems(examples)
                : item.alone() ? stored : stored.containedTypeOrUnknown(0);
        return xcom.convert(item.value(), JavaTypes.complete(type, actual));
    }

    @Override
    public @Nullable Object convert(@Nullable Object plain, Type type, Object example) {
        return Conversions.convert(plain, JavaTypes.complete(type, JavaTypes.of(example)));
    }

    @Override
    public DagView dag() {
        return dag;
    }

    @Override
    public RunInfo run() {
        Instant started = requireNonNullElse(
                run.record().life().startedAt(), run.record().header().createdAt());
        return new RunInfo(key.run().dagId(), key.run().runId(), run.type(), run.slot(), started, conf.get());
    }

    @Override
    public Optional<PastRun> previousSuccess() {
        return previousSuccess.get();
    }

    @Override
    public TaskInfo task() {
        TaskDefinition task = node.task();
        return new TaskInfo(
                task.id(),
                task.call().operator(),
                task.owner(),
                task.retry().retries(),
                task.upstream(),
                Lists.transform(node.downstream(), Node::id),
                key.task().mapIndex(),
                key.number(),
                key.number() - attempt.history().attempt() + task.retry().retries(),
                attempt.step(),
                requireNonNullElse(attempt.startedAt(), now()));
    }

    @Override
    public Map<String, Object> params() {
        return params.get();
    }

    @Override
    public Instant now() {
        return kit.ports().time().now();
    }

    @Override
    public XCom xcom() {
        return xcom;
    }

    @Override
    public LogWriter log() {
        return log;
    }

    @Override
    public String command(String... words) {
        return kit.ports().host().command(words);
    }

    @Override
    public String preview(@Nullable Object value) {
        return Preview.of(value, redactor);
    }

    @Override
    public void offerToLabel(String name, @Nullable Object value) {
        labelNames.put(name, new Templates.Outside(value));
    }

    @Override
    public Optional<String> variable(String name) {
        Optional<String> value = kit.ports().secrets().get(Secrets.Kind.VARIABLE, name);
        value.ifPresent(text -> redactor.addVariable(name, text));
        return value;
    }

    @Override
    public Optional<Connection> findConnection(String id) {
        Optional<Connection> connection =
                kit.ports().secrets().get(Secrets.Kind.CONNECTION, id).map(text -> Connections.parse(id, text));
        connection.ifPresentOrElse(
                found -> Connections.secretsOf(found).forEach(redactor::add),
                () -> kit.standIns().missingConnection(id));
        return connection;
    }

    @Override
    public <H> H hook(Class<H> type, String connectionId) {
        H hook = Hooks.open(type, this, connectionId);
        if (hook instanceof AutoCloseable closeable) {
            opened.add(0, closeable);
        }
        return hook;
    }

    @Override
    public Path scratch() {
        return scratch.get();
    }

    @Override
    public Dags dags() {
        return new OtherDags(kit, key);
    }

    @Override
    public Optional<Alert> alert() {
        return Optional.ofNullable(alert);
    }

    /** The work is done by now, so a failure to tidy up is logged and changes no state. */
    @Override
    public void close() {
        for (AutoCloseable resource : opened) {
            try {
                resource.close();
            } catch (Exception e) {
                log.info("could not tidy up: " + e);
            }
        }
        dag.close();
    }

    private Optional<PastRun> findPreviousSuccess() {
        return Past.previousSuccess(kit.runs(), run).map(earlier -> {
            RunRecord.Life life = earlier.record().life();
            // A run that was marked successful may never have started.
            Instant started = requireNonNullElse(
                    life.startedAt(), earlier.record().header().createdAt());
            return new PastRun(earlier.slot(), started, requireNonNullElse(life.endedAt(), started));
        });
    }

    private Map<String, Object> readConf() {
        Map<String, Object> given = kit.starter().conf(run);
        redactor.addUnderSensitiveKeys(given);
        return given;
    }

    private Map<String, Object> mergeParams() {
        Map<String, @Nullable Object> merged = new LinkedHashMap<>();
        run.graph().dag().params().forEach((name, param) -> merged.put(name, param.value()));
        merged.putAll(node.task().params());
        merged.replaceAll((_, value) -> Values.mapText(value, this::withSecrets));
        merged.putAll(conf.get());
        if (node.expansion().map(Expansion::group).isPresent()) {
            merged.putAll(items());
        }
        redactor.addUnderSensitiveKeys(merged);
        return Collections.unmodifiableMap(merged);
    }

    private Map<String, MappedItems.Item> pickItems() {
        return new MappedItems(run.board(), xcom, kit.ports().blobs(), this::withSecrets)
                .of(node, key.task().mapIndex());
    }

    private Path makeScratch() {
        try {
            Path folder = Files.createTempDirectory(
                            Files.createDirectories(kit.ports().host().workFolder()), "task-")
                    .toAbsolutePath();
            opened.add(() -> Bundles.remove(folder));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
