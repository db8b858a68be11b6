package io.idlewind.cli.embedded;

import io.idlewind.api.RunState;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the engine knows of this process. A worker is one of its threads. */
final class ThisProcess implements Host {
    private static final Duration HEARTBEAT = Duration.ofSeconds(1);

    /** The roster knows at once when a worker has gone, so no lease need run out, least of all while a laptop sleeps. */
    private static final Duration LEASE = Duration.ofDays(3650);

    private final String id = ProcessHandle.current().pid() + "-"
            + Long.toHexString(ThreadLocalRandom.current().nextLong());
    private final AtomicLong threads = new AtomicLong();
    private final ThreadLocal<String> workerId = ThreadLocal.withInitial(() -> id + "/" + threads.incrementAndGet());
    private final Set<String> retired = ConcurrentHashMap.newKeySet();
    private final Map<String, CountDownLatch> awaited = new ConcurrentHashMap<>();
    private final Path workFolder;
    private final Map<String, String> environment;
    private final Roster roster;
    private final Scope scope;
    private final Consumer<String> warnings;
    private volatile BiConsumer<String, String> runListener = (_, _) -> {};
    private volatile boolean stopping;

    ThisProcess(
            Path workFolder, Map<String, String> environment, Roster roster, Scope scope, Consumer<String> warnings) {
        this.workFolder = workFolder;
        this.environment = environment;
        this.roster = roster;
        this.scope = scope;
        this.warnings = warnings;
    }

    String id() {
        return id;
    }

    /** Declares the calling thread lost, along with any try that it still holds. */
    void retireThread() {
        retired.add(workerId());
    }

    void watchRuns(BiConsumer<String, String> listener) {
        runListener = listener;
    }

    void noteRun(String dagId, String runId) {
        runListener.accept(dagId, runId);
    }

    void stop() {
        stopping = true;
    }

    /** Waits until this process ends the run, or the time is up, unless it has ended already. */
    void awaitEnd(RunKey run, BooleanSupplier hasEnded, Duration patience) throws InterruptedException {
        String name = run.dagId() + "/" + run.runId();
        CountDownLatch ended = awaited.computeIfAbsent(name, _ -> new CountDownLatch(1));
        try {
            if (!hasEnded.getAsBoolean()) {
                ended.await(patience.toNanos(), TimeUnit.NANOSECONDS);
            }
        } finally {
            awaited.remove(name, ended);
        }
    }

    @Override
    public void runChanged(String dagId, String runId, RunState state) {
        noteRun(dagId, runId);
        CountDownLatch ended = state.isFinal() ? awaited.get(dagId + "/" + runId) : null;
        if (ended != null) {
            ended.countDown();
        }
    }

    @Override
    public void runCaused(RunKey cause, RunKey run) {
        if (scope.covers(cause)) {
            scope.add(run.dagId(), run.runId());
        }
    }

    @Override
    public String workerId() {
        return workerId.get();
    }

    @Override
    public boolean hasEnded(String worker) {
        return retired.contains(worker) || !roster.isAlive(worker.replaceFirst("/.*", ""));
    }

    @Override
    public boolean isStopping() {
        return stopping;
    }

    @Override
    public Duration heartbeat() {
        return HEARTBEAT;
    }

    @Override
    public Duration lease() {
        return LEASE;
    }

    @Override
    public long random() {
        return ThreadLocalRandom.current().nextLong();
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public Path workFolder() {
        return workFolder;
    }

    @Override
    public void warn(String message, @Nullable Throwable cause) {
        // A store that has stopped fails every thread, and is reported once by whoever is waiting.
        if (!stopping && !(cause instanceof StoreFailure)) {
            warnings.accept(cause == null ? message : message + ": " + cause);
        }
    }
}
