package io.idlewind.cli.embedded;

import com.google.common.util.concurrent.Uninterruptibles;
import io.idlewind.engine.Coordinator;
import io.idlewind.engine.Engine;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The threads that do a process's work: the workers, and one coordinator, which also ticks and reads the mail. */
final class Crew {
    private static final Duration MAIL = Duration.ofMillis(40);
    private static final Duration ROLL_CALL = Duration.ofSeconds(1);
    private static final Duration TICK = Duration.ofSeconds(30);
    private static final Duration REDELIVERY = Duration.ofSeconds(2);

    /** More than a child process is given to stop. */
    private static final Duration STOPPING = Duration.ofSeconds(12);

    private final Engine engine;
    private final Coordinator coordinator;
    private final ThisProcess host;
    private final Scope scope;
    private final Mailbox mailbox;
    private final Roster roster;
    private final DelayQueue queue = new DelayQueue();
    private final WorkerPool workers;
    private final Set<Message> redelivered = ConcurrentHashMap.newKeySet();
    private final List<Chore> chores;
    private Set<String> peers = Set.of();
    private @Nullable Thread thread;

    Crew(Engine engine, ThisProcess host, Scope scope, Mailbox mailbox, Roster roster, int size) {
        this.engine = engine;
        this.host = host;
        this.scope = scope;
        this.mailbox = mailbox;
        this.roster = roster;
        coordinator = engine.coordinator();
        workers = new WorkerPool(size, this::work);
        chores = List.of(
                new Chore(MAIL, this::readMail), new Chore(ROLL_CALL, this::callRoll), new Chore(TICK, this::tick));
    }

    void start() {
        mailbox.skip();
        thread = Daemons.start("coordinator", this::coordinate);
    }

    void accept(Envelope envelope) {
        if (envelope.notBefore() == null && envelope.lane() == Envelope.Lane.WORKER) {
            workers.add(envelope);
        } else {
            queue.add(envelope);
        }
    }

    /** Has every unsettled run in scope looked at now, trusting no message to be on its way. */
    void recover() {
        coordinator.unsettled().stream().filter(scope::covers).forEach(this::accept);
    }

    boolean isBusy() {
        return workers.isBusy();
    }

    void stop() {
        host.stop();
        workers.stop(STOPPING);
        if (thread != null) {
            thread.interrupt();
            Uninterruptibles.joinUninterruptibly(thread, STOPPING);
        }
    }

    private void coordinate() {
        try {
            while (!host.isStopping()) {
                List<Envelope> due = queue.take(MAIL);
                try {
                    handle(due);
                    chores.forEach(Chore::runIfDue);
                } catch (RuntimeException | OutOfMemoryError e) {
                    host.warn("the coordinator failed, and goes on", e);
                }
            }
        } catch (InterruptedException _) {
            // The process is stopping. What is left in the queue is found again in the store.
        }
    }

    private void handle(List<Envelope> due) {
        List<Envelope> own = new ArrayList<>();
        for (Envelope envelope : due) {
            if (envelope.lane() == Envelope.Lane.WORKER) {
                workers.add(envelope);
            } else {
                own.add(envelope);
            }
        }
        if (!own.isEmpty()) {
            coordinator.handle(own).forEach(this::redeliver);
        }
    }

    private boolean work(Envelope envelope) {
        if (envelope.message() instanceof Message.Execute step) {
            // Another process may have started the run.
            host.noteRun(step.key().run().dagId(), step.key().run().runId());
        }
        try {
            engine.worker().handle(envelope, null);
            return true;
        } catch (RuntimeException | Error e) {
            host.warn("a worker failed", e);
            host.retireThread();
            // The sweep finds the try that it held, if any, and sends again what it had not claimed.
            redeliver(
                    envelope.message() instanceof Message.Execute step
                            ? Envelope.of(new Message.Check(step.key().run().address(), true))
                            : envelope);
            return false;
        }
    }

    /** Once between ticks. A message that fails again is left to the sweep. */
    private void redeliver(Envelope envelope) {
        if (redelivered.add(envelope.message())) {
            queue.add(Envelope.at(Instant.now().plus(REDELIVERY), envelope.message()));
        }
    }

    private void readMail() {
        mailbox.collect().stream().filter(scope::covers).forEach(this::accept);
    }

    /** A process that has gone took its queue with it. */
    private void callRoll() {
        Set<String> before = peers;
        peers = roster.members();
        if (!peers.containsAll(before)) {
            recover();
        }
    }

    private void tick() {
        redelivered.clear();
        coordinator.due(TICK.plus(ROLL_CALL)).stream().filter(scope::covers).forEach(this::accept);
    }

    /** Timed by the wall clock, so that it is done at once when a laptop wakes. */
    private static final class Chore {
        private final long period;
        private final Runnable work;
        private long lastDone;

        Chore(Duration period, Runnable work) {
            this.period = period.toMillis();
            this.work = work;
        }

        void runIfDue() {
            long now = System.currentTimeMillis();
            if (Math.abs(now - lastDone) >= period) {
                lastDone = now;
                work.run();
            }
        }
    }
}
