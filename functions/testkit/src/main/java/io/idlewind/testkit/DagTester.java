package io.idlewind.testkit;

import io.idlewind.api.Alert;
import io.idlewind.api.Times;
import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.Document;
import io.idlewind.api.dag.Written;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Extension;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.load.Problem;
import io.idlewind.engine.load.jvm.DagDocuments;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Runs DAGs on the real engine, in memory, on the calling thread and a virtual clock.
 *
 * <pre>{@code
 * var tester = DagTester.of(dailyRevenue(shop, ledger), Instant.parse("2027-03-01T05:59:00Z"));
 * tester.stub("extract").fails("the shop is down").returns(orders);
 * tester.advance(ofMinutes(11));
 * tester.lastRun().assertSucceeded().assertResult("total", usd(42));
 * }</pre>
 */
public final class DagTester implements AutoCloseable {
    /** A Monday. It is fixed so that a test means the same on any day. */
    private static final Instant DEFAULT_START = Instant.parse("2030-01-07T00:00:00Z");

    private final MemoryRuntime runtime;
    private final Stubs stubs;
    private final Deployment deployment;
    private final List<DagDefinition> chosen;

    private DagTester(MemoryRuntime runtime, Stubs stubs, Deployment deployment, List<DagDefinition> chosen) {
        this.runtime = runtime;
        this.stubs = stubs;
        this.deployment = deployment;
        this.chosen = chosen;
    }

    public static DagTester of(Dag dag) {
        return of(dag, DEFAULT_START);
    }

    public static DagTester of(Dag dag, Instant start) {
        return of(List.of(dag), start);
    }

    /** Several DAGs that trigger or wait for each other. Choose one with {@link #dag}. */
    public static DagTester of(List<Dag> dags, Instant start) {
        try {
            Path empty = Files.createTempDirectory("idlewind-");
            try {
                return of(dags, empty, start);
            } finally {
                Files.delete(empty);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Java DAGs as if they lay in a folder, beside its scripts, SQL and YAML. */
    public static DagTester of(List<Dag> dags, Path folder, Instant start) {
        List<Problem> problems = new ArrayList<>();
        List<Map.Entry<String, Node>> documents = new ArrayList<>();
        for (Dag dag : dags) {
            new DagDocuments(Written::file)
                    .of(
                            dag,
                            fault -> problems.add(new Problem(
                                    fault.file(), fault.line(), Problem.Severity.ERROR, fault.message(), dag.id())))
                    .ifPresent(document ->
                            documents.add(Map.entry(Document.of(dag).root().file(), document)));
        }
        Extension built =
                _ -> new Extension.Additions(DagTester.class.getClassLoader(), List.of(), documents, problems);
        DagTester tester = start(new DagLoader(System.getenv(), start, built).load(folder), start, Map.of());
        dags.forEach(tester.engine().bundles()::lend);
        return tester;
    }

    /** A file or folder, as the command line loads it. */
    public static DagTester of(Path dags) {
        return of(dags, DEFAULT_START);
    }

    public static DagTester of(Path dags, Instant start) {
        return of(dags, start, Map.of());
    }

    /** The same with further environment variables, for {@code $NAME} and for commands. */
    public static DagTester of(Path dags, Instant start, Map<String, String> environment) {
        return start(new DagLoader(environmentWith(environment), start).load(dags), start, environment);
    }

    private static DagTester start(Loaded loaded, Instant start, Map<String, String> environment) {
        if (loaded.hasErrors()) {
            throw new AssertionError(String.join("\n", loaded.report()));
        }
        Stubs stubs = new Stubs();
        MemoryRuntime runtime = new MemoryRuntime(start, environmentWith(environment), stubs);
        WorkFolders.removeAtExit(runtime.engine().ports().host().workFolder());
        Deployment deployment = loaded.deployment();
        deployment.dags().stream()
                .flatMap(dag -> dag.tasks().stream())
                .flatMap(task -> Stream.ofNullable(task.capacity().pool()))
                .distinct()
                .forEach(pool -> runtime.engine().limiter().resize(Claim.POOLS + pool, Short.MAX_VALUE, null));
        runtime.engine().deployer().deploy(deployment, Deployer.Mode.RUN_ONLY);
        return new DagTester(runtime, stubs, deployment, deployment.dags());
    }

    /** The developer's own connections and variables stay out, so that a test cannot reach a real database by chance. */
    private static Map<String, String> environmentWith(Map<String, String> further) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("AIRFLOW_CONN_") || name.startsWith("AIRFLOW_VAR_"));
        environment.putAll(further);
        return environment;
    }

    /** The same installation and clock, with one of its DAGs chosen. */
    public DagTester dag(String id) {
        return new DagTester(
                runtime, stubs, deployment, List.of(engine().catalog().graph(id).dag()));
    }

    public DagTester variable(String name, String value) {
        engine().ports().secrets().put(Secrets.Kind.VARIABLE, name, value);
        return this;
    }

    /** A connection as a URI or JSON, as in Airflow. */
    public DagTester connection(String id, String uriOrJson) {
        engine().ports().secrets().put(Secrets.Kind.CONNECTION, id, uriOrJson);
        return this;
    }

    /** Sizes a pool. Until then, every pool that a task names has room. */
    public DagTester pool(String name, int slots) {
        engine().limiter().resize(Claim.POOLS + name, slots, null);
        return this;
    }

    /** Replaces the work of a task, or of one instance such as {@code load[2]}, from now on. */
    public Stub stub(String task) {
        return stubs.add(dag(), task);
    }

    /** Triggers a run, and lets time pass until it has ended. */
    public TestRun run() {
        return run(Map.of());
    }

    public TestRun run(Map<String, ?> conf) {
        return new TestRun(engine(), runtime.run(triggerWith(conf)).key());
    }

    /** Triggers a run, and does only what is due now. */
    public TestRun trigger(Map<String, ?> conf) {
        RunKey key = engine().triggers()
                .fire(triggerWith(conf), UUID.randomUUID().toString())
                .run();
        runtime.advance(Duration.ZERO);
        return new TestRun(engine(), key);
    }

    /**
     * Lets time pass, doing all that falls due. The first call starts the schedules: from their next firing, or with
     * {@code catchup} from their start date.
     */
    public DagTester advance(Duration duration) {
        for (DagDefinition dag : deployment.dags()) {
            if (!engine().catalog().find(dag.id()).orElseThrow().deployed()) {
                engine().deployer()
                        .deploy(
                                new Deployment(List.of(dag), deployment.bundle()),
                                dag.schedule().catchup() ? Deployer.Mode.WITH_PAST : Deployer.Mode.FROM_NOW);
            }
        }
        runtime.advance(duration);
        return this;
    }

    public Instant now() {
        return runtime.now();
    }

    /** The DAG's runs, in order of logical date. */
    public List<TestRun> runs() {
        return engine().runs().between(dag().id(), null, null, Integer.MAX_VALUE).stream()
                .map(run -> new TestRun(engine(), run.key()))
                .toList();
    }

    public TestRun lastRun() {
        List<TestRun> runs = runs();
        if (runs.isEmpty()) {
            throw new AssertionError("the DAG '" + dag().id() + "' has had no run by " + Times.format(now()));
        }
        return runs.getLast();
    }

    /** What the callbacks of all the DAG's runs were told. Built-in notifiers send nothing in a test. */
    public List<Alert> alerts() {
        return runs().stream().flatMap(run -> run.alerts().stream()).toList();
    }

    /** Faults that fail no task, such as a callback that threw. */
    public List<String> warnings() {
        return runtime.warnings();
    }

    /** Removes the tasks' files now, rather than when the JVM exits. */
    @Override
    public void close() {
        runtime.close();
    }

    private Trigger triggerWith(Map<String, ?> conf) {
        return new Trigger(dag().id(), null, null, new LinkedHashMap<>(conf));
    }

    private DagDefinition dag() {
        if (chosen.size() != 1) {
            throw new IllegalStateException(
                    "choose one of " + chosen.stream().map(DagDefinition::id).toList() + " with dag(id)");
        }
        return chosen.getFirst();
    }

    private Engine engine() {
        return runtime.engine();
    }
}
