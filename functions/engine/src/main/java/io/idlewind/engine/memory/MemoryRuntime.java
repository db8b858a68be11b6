package io.idlewind.engine.memory;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.idlewind.engine.Engine;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Events;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.SystemTime;
import io.idlewind.engine.port.Time;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.secret.EnvironmentSecrets;
import io.idlewind.engine.work.StandIns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The real engine on memory, one thread and a virtual clock, which jumps over waits and stands still while a task runs.
 * Only {@code execution_timeout} is measured in real time.
 */
public final class MemoryRuntime implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofDays(30);
    private static final Time REAL = new SystemTime();

    private record Sent(Instant due, long order, Envelope envelope) {}

    private final PriorityQueue<Sent> queue =
            new PriorityQueue<>(Comparator.comparing(Sent::due).thenComparingLong(Sent::order));
    private final MemoryStore store = new MemoryStore();
    private final MemoryBlobs blobs = new MemoryBlobs();
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final List<Event> events = new CopyOnWriteArrayList<>();
    private final Path workFolder = Path.of(System.getProperty("java.io.tmpdir"), "idlewind-" + UUID.randomUUID());
    private final Engine engine;
    private volatile Instant now;
    private long sent;

    /** Something that the engine published. */
    public record Event(String type, String detail) {}

    public MemoryRuntime(Instant start, Map<String, String> environment) {
        this(start, environment, StandIns.NONE);
    }

    /** The environment may hold {@code AIRFLOW_VAR_…} and {@code AIRFLOW_CONN_…}. */
    public MemoryRuntime(Instant start, Map<String, String> environment, StandIns standIns) {
        this(start, environment, standIns, new MemorySecrets());
    }

    /** The environment overrides what is stored. */
    public MemoryRuntime(Instant start, Map<String, String> environment, StandIns standIns, Secrets stored) {
        now = start.truncatedTo(ChronoUnit.MILLIS);
        Secrets secrets = new EnvironmentSecrets(environment, stored);
        Events published = (type, detail) -> events.add(new Event(type, detail));
        engine = new Engine(
                new Ports(
                        store,
                        this::enqueue,
                        blobs,
                        secrets,
                        published,
                        new VirtualTime(),
                        new ThisProcess(environment)),
                standIns);
    }

    public Engine engine() {
        return engine;
    }

    public MemoryStore store() {
        return store;
    }

    public MemoryBlobs blobs() {
        return blobs;
    }

    public Instant now() {
        return now;
    }

    public List<Event> events() {
        return List.copyOf(events);
    }

    /** What the engine would have told an operator, such as callbacks that failed. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Triggers a run, and lets time pass until it has settled. */
    public Run run(Trigger trigger) {
        return await(
                engine.triggers().fire(trigger, UUID.randomUUID().toString()).run());
    }

    /** Lets time pass until a run has ended and its callbacks have been tried, or throws after 30 days. */
    public Run await(RunKey key) {
        Instant limit = now.plus(PATIENCE);
        drain();
        while (!engine.inspector().isSettled(engine.inspector().run(key))) {
            if (!jump(limit)) {
                throw new IllegalStateException("run " + key + " had not ended after " + Durations.inWords(PATIENCE));
            }
        }
        return engine.inspector().run(key);
    }

    /** Lets time pass, doing all that falls due. A duration of zero does what is due now. */
    public void advance(Duration duration) {
        Instant target = now.plus(duration);
        drain();
        boolean more = true;
        while (more) {
            more = jump(target);
        }
        now = target;
    }

    /** Lets time pass with nothing running, and loses every message. */
    public synchronized void outage(Duration duration) {
        queue.clear();
        now = now.plus(duration);
    }

    @Override
    public void close() {
        try {
            Bundles.remove(workFolder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Moves to the next moment when anything is due, unless that is after the limit. */
    private boolean jump(Instant limit) {
        Optional<Instant> next = Stream.concat(store.nextDueAfter(now).stream(), nextMessageAt().stream())
                .min(Comparator.naturalOrder())
                .filter(time -> !time.isAfter(limit));
        next.ifPresent(time -> {
            now = time;
            drain();
        });
        return next.isPresent();
    }

    private void drain() {
        engine.coordinator().tick(Duration.ZERO);
        for (List<Envelope> due = takeDue(); !due.isEmpty(); due = takeDue()) {
            List<Envelope> forCoordinator = due.stream()
                    .filter(envelope -> envelope.lane() == Envelope.Lane.COORDINATOR)
                    .toList();
            if (!engine.coordinator().handle(forCoordinator).isEmpty()) {
                throw new IllegalStateException(warnings.getLast());
            }
            due.stream()
                    .filter(envelope -> envelope.lane() == Envelope.Lane.WORKER)
                    .forEach(envelope -> engine.worker().handle(envelope, null));
        }
    }

    private synchronized void enqueue(List<Envelope> envelopes) {
        envelopes.forEach(envelope -> queue.add(
                new Sent(envelope.isEarlyAt(now) ? requireNonNull(envelope.notBefore()) : now, sent++, envelope)));
    }

    private synchronized Optional<Instant> nextMessageAt() {
        return Optional.ofNullable(queue.peek()).map(Sent::due);
    }

    private synchronized List<Envelope> takeDue() {
        List<Envelope> due = new ArrayList<>();
        while (nextMessageAt().filter(time -> !time.isAfter(now)).isPresent()) {
            due.add(queue.remove().envelope());
        }
        return due;
    }

    private final class VirtualTime implements Time {
        @Override
        public Instant now() {
            return now;
        }

        @Override
        public Alarm after(Duration delay, Runnable action) {
            return REAL.after(delay, action);
        }

        @Override
        public void pause(Duration duration) {}
    }

    private final class ThisProcess implements Host {
        private final Map<String, String> environment;
        private final Random random = new Random();

        ThisProcess(Map<String, String> environment) {
            this.environment = environment;
        }

        @Override
        public String workerId() {
            return "memory";
        }

        @Override
        public long random() {
            return random.nextLong();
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
            warnings.add(cause == null ? message : message + ": " + Throwables.getStackTraceAsString(cause));
        }
    }
}
