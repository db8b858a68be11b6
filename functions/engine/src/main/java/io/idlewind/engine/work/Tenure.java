package io.idlewind.engine.work;

import static java.util.Objects.requireNonNull;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import io.idlewind.engine.tries.Try;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A worker's hold on a try. Once anything else has written the try, no write through this succeeds. */
final class Tenure {
    private static final int ATTEMPTS = 5;

    private final Ports ports;
    private final Table<Try> table;
    private final long owner;
    private final String worker;
    private Stored<Try> held;
    private boolean lost;

    private Tenure(Toolkit kit, Stored<Try> held) {
        ports = kit.ports();
        table = kit.tries().table();
        this.held = held;
        owner = requireNonNull(held.value().lease()).owner();
        worker = requireNonNull(held.value().lease()).worker();
    }

    /** Takes the step, durably, unless another worker has or the try was closed. */
    static Optional<Tenure> claim(Toolkit kit, Message.Execute step, boolean isRetry) {
        Ports ports = kit.ports();
        Instant now = ports.time().now();
        Try.Lease lease = new Try.Lease(
                ports.host().random(),
                ports.host().workerId(),
                now.plus(ports.host().lease()));
        Table<Try> table = kit.tries().table();
        Key address = step.key().address();
        Optional<Stored<Try>> claimed = step.step() == 0
                ? table.create(
                        address,
                        Try.start(
                                lease, now, isRetry ? kit.tries().get(step.key().previous()) : Optional.empty()))
                : table.get(address)
                        .filter(found -> found.value().status() == TryStatus.WAITING
                                && found.value().step() == step.step())
                        .flatMap(waiting ->
                                table.replace(waiting, waiting.value().leased(lease)));
        claimed.ifPresent(_ -> ports.store().sync());
        return claimed.map(won -> new Tenure(kit, won));
    }

    long owner() {
        return owner;
    }

    synchronized Try current() {
        return held.value();
    }

    /** Extends the lease along with a change, and returns whether it was still held. */
    synchronized boolean renew(UnaryOperator<Try> change) {
        Try.Lease lease = new Try.Lease(
                owner, worker, ports.time().now().plus(ports.host().lease()));
        return write(change.apply(current()).leased(lease));
    }

    /** Ends the step. Finished work is worth several attempts to record. */
    synchronized boolean finish(Try ended) {
        for (int attempt = 1; ; attempt++) {
            try {
                return write(ended);
            } catch (RuntimeException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
                ports.time().pause(Duration.ofMillis(50L << attempt));
            }
        }
    }

    private boolean write(Try next) {
        while (!lost && held.value().isHeldBy(owner)) {
            Optional<Stored<Try>> written = table.replace(held, next);
            if (written.isPresent()) {
                held = written.get();
                return true;
            }
            // An earlier write of ours may have landed although it reported failure.
            Optional<Stored<Try>> found = table.get(held.key());
            lost = found.isEmpty();
            held = found.orElse(held);
            if (held.value().equals(next)) {
                return true;
            }
        }
        return false;
    }
}
