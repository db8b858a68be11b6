package io.idlewind.testkit.simulation;

import com.google.common.base.Throwables;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.memory.MemoryBlobs;
import io.idlewind.engine.memory.MemorySecrets;
import io.idlewind.engine.memory.MemoryStore;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Events;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Queue;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.Time;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The ports of a simulated stack, with every fault that AWS allows itself, and the invocations that use them. */
final class Cloud implements Store, Queue, Time, Host {
    private static final Duration LONGEST_DELAY = Duration.ofMinutes(15);

    /** Thrown at a process that has died, from every effect that it attempts. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1L;

        Crash() {
            super("crashed", null, false, false);
        }
    }

    /** A request that failed, whether or not it took effect. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal() {
            super("refused", null, false, false);
        }
    }

    private static final class Invocation {
        Duration skew = Duration.ZERO;
        boolean dead;
        boolean working;
        boolean inAlarm;
    }

    final MemoryStore store = new MemoryStore();
    final MemoryBlobs blobs = new MemoryBlobs();
    final List<String> events = new ArrayList<>();
    final List<String> unexpected = new ArrayList<>();
    Weather weather = Weather.FAIR;
    BiConsumer<Optional<Item>, Item> onWrite = (_, _) -> {};
    Consumer<List<Envelope>> deliver = _ -> {};

    private final Stage stage;
    private final Random random;
    private final List<Envelope> forCoordinator = new ArrayList<>();
    private Invocation current = new Invocation();
    private List<Due> laggingIndex = List.of();
    private int purges;
    private int busy;

    Cloud(Stage stage, Random random) {
        this.stage = stage;
        this.random = random;
    }

    Ports ports() {
        Events bus = (type, detail) -> effect(() -> events.add(type + " " + detail));
        return new Ports(this, this, blobs, new MemorySecrets(), bus, this, this);
    }

    /** For looking on, with no faults. */
    Ports gallery() {
        return new Ports(store, this, blobs, new MemorySecrets(), null, this, this);
    }

    boolean isIdle() {
        return busy == 0;
    }

    /** Runs work as one invocation, and returns false if it crashed or was refused. */
    boolean invoke(Runnable work) {
        Invocation invocation = new Invocation();
        invocation.skew =
                Duration.ofMillis(random.nextInt(2000 * weather.skewSeconds() + 1) - 1000L * weather.skewSeconds());
        current = invocation;
        busy++;
        try {
            work.run();
            return !invocation.dead;
        } catch (Crash | Refusal _) {
            return false;
        } finally {
            invocation.dead = true;
            busy--;
        }
    }

    /** A task's body takes time, during which its worker's heartbeat goes on. */
    void work(Duration duration) throws InterruptedException {
        Invocation worker = current;
        for (Instant end = stage.now().plus(duration); stage.now().isBefore(end); ) {
            worker.working = true;
            sleep(Collections.min(List.of(Duration.between(stage.now(), end), Duration.ofSeconds(31))));
            worker.working = false;
            mishap();
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    void purge() {
        purges++;
        forCoordinator.clear();
    }

    /** Puts messages back as SQS does once their visibility timeout is over. */
    void redeliver(List<Envelope> envelopes) {
        envelopes.forEach(envelope -> post(envelope, Duration.ofSeconds(30L + random.nextInt(900))));
    }

    boolean chance(double probability) {
        return probability > 0 && random.nextDouble() < probability;
    }

    @Override
    public Optional<Item> get(Key key) {
        return effect(() -> store.get(key));
    }

    @Override
    public List<Item> getAll(List<Key> keys) {
        // A batch is no snapshot.
        return keys.stream().flatMap(key -> get(key).stream()).toList();
    }

    @Override
    public List<Item> query(Range range, int limit) {
        return effect(() -> store.query(range, limit));
    }

    @Override
    public boolean put(Item item, long expectedVersion) {
        return effect(() -> {
            Optional<Item> old = store.get(item.key());
            boolean written = store.put(item, expectedVersion);
            if (written) {
                onWrite.accept(old, item);
            }
            return written;
        });
    }

    @Override
    public boolean delete(Key key, long expectedVersion) {
        return effect(() -> store.delete(key, expectedVersion));
    }

    @Override
    public List<Due> due(Instant until) {
        laggingIndex = chance(weather.delay()) ? laggingIndex : store.due(until);
        return effect(() -> laggingIndex);
    }

    @Override
    public void sync() {}

    @Override
    public void send(List<Envelope> envelopes) {
        for (Envelope envelope : envelopes) {
            effect(() -> {
                int copies = chance(weather.drop()) ? 0 : chance(weather.duplicate()) ? 2 : 1;
                Duration wanted =
                        envelope.isEarlyAt(now()) ? Duration.between(now(), envelope.notBefore()) : Duration.ZERO;
                for (int i = 0; i < copies; i++) {
                    Duration transit = Duration.ofMillis(1L + random.nextInt(chance(weather.delay()) ? 300_000 : 50));
                    post(
                            copies == 2 ? Envelope.parse(envelope.body()) : envelope,
                            Collections.min(List.of(wanted, LONGEST_DELAY)).plus(transit));
                }
                return copies;
            });
        }
    }

    @Override
    public Instant now() {
        return stage.now().plus(current.skew);
    }

    @Override
    public Alarm after(Duration delay, Runnable action) {
        AtomicBoolean cancelled = new AtomicBoolean();
        ring(delay, current, action, cancelled);
        return () -> cancelled.set(true);
    }

    @Override
    public void pause(Duration duration) {
        if (!current.inAlarm) {
            sleep(Duration.ofMillis(duration.toMillis() + 1));
        }
    }

    @Override
    public String workerId() {
        return "simulated";
    }

    @Override
    public long random() {
        return random.nextLong();
    }

    @Override
    public Map<String, String> environment() {
        return Map.of();
    }

    @Override
    public Path workFolder() {
        throw new UnsupportedOperationException("simulated tasks use no files");
    }

    @Override
    public void warn(String message, Throwable cause) {
        if (cause != null && !(cause instanceof Refusal)) {
            unexpected.add(message + ": " + Throwables.getStackTraceAsString(cause));
        }
    }

    /** An alarm waits while its worker is asleep in the engine, which may hold a lock that the alarm needs. */
    private void ring(Duration delay, Invocation owner, Runnable action, AtomicBoolean cancelled) {
        stage.after(delay, () -> {
            if (cancelled.get() || owner.dead) {
                return;
            }
            if (!owner.working) {
                ring(Duration.ofSeconds(7), owner, action, cancelled);
                return;
            }
            current = owner;
            owner.inAlarm = true;
            try {
                action.run();
            } catch (Crash _) {
                owner.dead = true;
            } finally {
                owner.inAlarm = false;
            }
        });
    }

    private void post(Envelope envelope, Duration delay) {
        int epoch = purges;
        stage.after(delay, () -> {
            if (epoch != purges) {
                return;
            }
            if (envelope.lane() == Envelope.Lane.WORKER) {
                deliver.accept(List.of(envelope));
                return;
            }
            forCoordinator.add(envelope);
            stage.after(Duration.ofMillis(random.nextInt(20)), () -> {
                List<Envelope> batch = List.copyOf(forCoordinator);
                forCoordinator.clear();
                if (!batch.isEmpty()) {
                    deliver.accept(batch);
                }
            });
        });
    }

    private <T> T effect(Supplier<T> request) {
        if (!current.dead && !current.inAlarm && chance(weather.stall())) {
            sleep(Duration.ofMillis(1L + random.nextInt(random.nextInt(10) == 0 ? 5000 : 100)));
        }
        mishap();
        if (chance(weather.refusal())) {
            if (random.nextBoolean()) {
                var _ = request.get();
            }
            throw new Refusal();
        }
        return request.get();
    }

    private void mishap() {
        if (!current.dead && !current.inAlarm && chance(weather.freeze())) {
            sleep(Duration.ofSeconds(100L + random.nextInt(300)));
        }
        current.dead |= chance(weather.crash());
        if (current.dead) {
            throw new Crash();
        }
    }

    private void sleep(Duration duration) {
        Invocation sleeper = current;
        stage.sleep(duration);
        current = sleeper;
    }
}
