package io.idlewind.testkit.simulation;

import com.google.common.collect.Lists;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.memory.MemoryBlobs;
import io.idlewind.engine.memory.MemorySecrets;
import io.idlewind.engine.memory.MemoryStore;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Queue;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.Time;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The ports of a stack with no faults, where each request takes the time that it typically takes on AWS and Lambda
 * scales as it does behind SQS. The engine's own computing takes no time here.
 */
final class Region implements Store, Queue, Time, Host {
    /** AWS says only "single-digit milliseconds" of DynamoDB. These three are assumptions. */
    private static final Duration READ = Duration.ofMillis(4);

    private static final Duration WRITE = Duration.ofMillis(7);
    private static final Duration SEND = Duration.ofMillis(10);

    /** The published median from a standard queue to a warm function. */
    private static final Duration DELIVERY = Duration.ofMillis(16);

    /** One partition takes 1,000 write units a second, and a failed condition uses them too. */
    private static final Duration PER_WRITE_UNIT = Duration.ofMillis(1);

    private static final int SENDS_AT_ONCE = 10 * 16;

    /** An event source starts with 5 invocations and adds 300 a minute while there is a backlog. */
    private final class Lane {
        private final Deque<Envelope> backlog = new ArrayDeque<>();
        private final int batchSize;
        private final int most;
        private int capacity = 5;
        private int busy;
        private boolean growing;

        Lane(int batchSize, int most) {
            this.most = most;
            this.batchSize = batchSize;
        }

        void poll() {
            while (busy < capacity && !backlog.isEmpty()) {
                List<Envelope> batch = Stream.generate(backlog::remove)
                        .limit(Math.min(batchSize, backlog.size()))
                        .toList();
                busy++;
                stage.after(DELIVERY, () -> {
                    deliver.accept(batch);
                    busy--;
                    poll();
                });
            }
            if (!backlog.isEmpty() && !growing && capacity < most) {
                growing = true;
                stage.after(Duration.ofMillis(200), () -> {
                    growing = false;
                    capacity += backlog.isEmpty() ? 0 : 1;
                    poll();
                });
            }
        }
    }

    Consumer<List<Envelope>> deliver = _ -> {};
    long writeUnits;

    private final Stage stage;
    private final Random random = new Random(1);
    private final MemoryStore store = new MemoryStore();
    private final Map<String, Instant> partitionFreeAt = new HashMap<>();
    private final Map<Envelope.Lane, Lane> lanes =
            Map.of(Envelope.Lane.WORKER, new Lane(1, 1000), Envelope.Lane.COORDINATOR, new Lane(10, 20));

    Region(Stage stage) {
        this.stage = stage;
    }

    Ports ports() {
        return new Ports(this, this, new MemoryBlobs(), new MemorySecrets(), (_, _) -> take(SEND), this, this);
    }

    @Override
    public Optional<Item> get(Key key) {
        return request(READ, () -> store.get(key));
    }

    @Override
    public List<Item> getAll(List<Key> keys) {
        return request(READ.multipliedBy(2), () -> store.getAll(keys));
    }

    @Override
    public List<Item> query(Range range, int limit) {
        return request(READ, () -> store.query(range, limit));
    }

    @Override
    public boolean put(Item item, long expectedVersion) {
        int units = 1 + (item.body().length() + item.key().toString().length()) / 1024;
        Instant start = Collections.max(
                List.of(stage.now(), partitionFreeAt.getOrDefault(item.key().partition(), Instant.EPOCH)));
        partitionFreeAt.put(item.key().partition(), start.plus(PER_WRITE_UNIT.multipliedBy(units)));
        writeUnits += units;
        stage.sleep(Duration.between(stage.now(), start));
        return request(WRITE, () -> {
            Instant was = store.get(item.key()).map(Item::checkAt).orElse(null);
            boolean written = store.put(item, expectedVersion);
            writeUnits += written && !Objects.equals(was, item.checkAt())
                    ? Stream.of(was, item.checkAt()).filter(Objects::nonNull).count()
                    : 0;
            return written;
        });
    }

    @Override
    public boolean delete(Key key, long expectedVersion) {
        writeUnits++;
        return request(WRITE, () -> store.delete(key, expectedVersion));
    }

    @Override
    public List<Due> due(Instant until) {
        return request(READ.multipliedBy(4), () -> store.due(until));
    }

    @Override
    public void sync() {}

    @Override
    public void send(List<Envelope> envelopes) {
        for (List<Envelope> wave : Lists.partition(envelopes, SENDS_AT_ONCE)) {
            take(SEND);
            for (Envelope envelope : wave) {
                Lane lane = lanes.get(envelope.lane());
                // SQS delays by whole seconds.
                long seconds = envelope.isEarlyAt(now())
                        ? (Duration.between(now(), envelope.notBefore()).toMillis() + 999) / 1000
                        : 0;
                stage.after(Duration.ofSeconds(seconds), () -> {
                    lane.backlog.add(envelope);
                    stage.after(Duration.ZERO, lane::poll);
                });
            }
        }
    }

    @Override
    public Instant now() {
        return stage.now();
    }

    @Override
    public Alarm after(Duration delay, Runnable action) {
        // No task here lasts until a heartbeat or a timeout.
        return () -> {};
    }

    @Override
    public void pause(Duration duration) {
        stage.sleep(duration);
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
        throw new IllegalStateException(message, cause);
    }

    private <T> T request(Duration roundTrip, Supplier<T> work) {
        take(roundTrip.dividedBy(2));
        T answer = work.get();
        take(roundTrip.dividedBy(2));
        return answer;
    }

    private void take(Duration typical) {
        stage.sleep(typical.multipliedBy(80L + random.nextInt(41)).dividedBy(100));
    }
}
