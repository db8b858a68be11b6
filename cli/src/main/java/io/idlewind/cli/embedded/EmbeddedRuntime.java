package io.idlewind.cli.embedded;

import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.SystemTime;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.secret.EnvironmentSecrets;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The engine on one machine: SQLite, files and threads in a home folder, which any number of processes may share.
 *
 * <p>When opened it runs nothing, and tells the other processes of the work that it causes. {@link #serve} has it take on
 * all the home's work, and {@link #workOn} some.
 */
public final class EmbeddedRuntime implements AutoCloseable {
    /** Airflow's default {@code parallelism}. */
    public static final int DEFAULT_WORKERS = 32;

    private static final Duration LOOK_AGAIN = Duration.ofMillis(100);
    private static final Duration CALLBACKS = Duration.ofMillis(5);

    private final SqliteStore store;
    private final Scope scope = new Scope();
    private final Roster roster;
    private final ThisProcess host;
    private final Mailbox mailbox;
    private final Engine engine;
    private final Crew crew;
    private @Nullable Closeable membership;

    /**
     * Opens a home, and creates it if it is missing.
     *
     * @param workers how many tasks this process runs at once, if it is asked to run any
     * @param warnings is told of faults that no caller will see
     */
    public EmbeddedRuntime(Path home, Map<String, String> environment, int workers, Consumer<String> warnings) {
        Path root = create(home.toAbsolutePath().normalize());
        store = new SqliteStore(root.resolve("store.db"));
        roster = new Roster(root.resolve("processes"));
        host = new ThisProcess(root.resolve("work"), environment, roster, scope, warnings);
        mailbox = new Mailbox(store.database(), host.id());
        Blobs blobs = new FileBlobs(root.resolve("blobs"));
        Secrets secrets = new EnvironmentSecrets(environment, new FileSecrets(root.resolve("secrets")));
        engine = new Engine(new Ports(store, this::send, blobs, secrets, null, new SystemTime(), host));
        crew = new Crew(engine, host, scope, mailbox, roster, workers);
    }

    public Engine engine() {
        return engine;
    }

    public SqliteStore store() {
        return store;
    }

    /** Takes on all the home's work, schedules included, starting with what was left unfinished. */
    public void serve() {
        scope.addEverything();
        startWorking(true);
        crew.recover();
    }

    /** Has a listener told the DAG's and the run's id whenever this process moves a run or is handed its work. */
    public void watchRuns(BiConsumer<String, String> listener) {
        host.watchRuns(listener);
    }

    /** Whether any process is serving this home. */
    public boolean isServed() {
        return roster.hasScheduler();
    }

    /** Takes on a run that is about to be created, and those that it goes on to cause. */
    public void expect(String dagId, String runId) {
        startWorking(false);
        scope.add(dagId, runId);
    }

    /** Takes on a run from wherever it stands, and those that it goes on to cause. */
    public void workOn(RunKey run) {
        expect(run.dagId(), run.runId());
        crew.accept(Envelope.of(new Message.Check(run.address(), true)));
    }

    /** Takes on a DAG's backfills, and the runs in the range of this one. */
    public void workOn(Backfill.Order order) {
        startWorking(false);
        scope.add(order);
        crew.recover();
    }

    /** Waits until a run has ended, its callbacks have been tried, and all of that is on the disk. */
    public Run await(RunKey key) throws InterruptedException {
        Run run = await(key, LOOK_AGAIN);
        while (!engine.inspector().isSettled(run)) {
            run = await(key, LOOK_AGAIN);
        }
        store.sync();
        return run;
    }

    /** The run once it has ended or the time is up. It wakes at once if it is this process that ends the run. */
    public Run await(RunKey key, Duration patience) throws InterruptedException {
        host.awaitEnd(key, () -> engine.inspector().run(key).state().isFinal(), patience);
        Run run = engine.inspector().run(key);
        if (run.state().isFinal() && !engine.inspector().isSettled(run)) {
            Thread.sleep(CALLBACKS);
        }
        return run;
    }

    /** Whether this process's workers are running, or about to run, a task or a callback. */
    public boolean isBusy() {
        return crew.isBusy();
    }

    /** Throws {@link StoreFailure} if the store has stopped. */
    public void requireWorking() {
        store.database().requireWorking();
    }

    /** Stops the tasks that are running here, with their child processes. Each is a failed try, as if it were lost. */
    @Override
    public synchronized void close() {
        crew.stop();
        try (Closeable leaving = membership) {
            store.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void startWorking(boolean schedules) {
        if (membership == null) {
            try {
                membership = roster.join(host.id(), schedules);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            crew.start();
        }
    }

    private void send(List<Envelope> envelopes) {
        List<Envelope> forOthers = new ArrayList<>();
        for (Envelope envelope : envelopes) {
            if (scope.covers(envelope)) {
                crew.accept(envelope);
                if (envelope.message() instanceof Message.Execute && envelope.notBefore() == null) {
                    store.database().expectWorker();
                }
            } else {
                forOthers.add(envelope);
            }
        }
        if (!forOthers.isEmpty()) {
            mailbox.post(forOthers);
        }
    }

    private static Path create(Path home) {
        try {
            if (!Files.isDirectory(home)) {
                // It holds secrets, and by default it lies in the user's project.
                Files.writeString(Disk.folder(home).resolve(".gitignore"), "*\n");
            }
            Disk.folder(home.resolve("work"));
            return home;
        } catch (IOException e) {
            throw new StoreFailure(
                    "cannot create " + home + " (" + e.getMessage()
                            + "); set IDLEWIND_HOME to a folder that you can write to",
                    e);
        }
    }
}
