package io.idlewind.engine.work;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.Outcome;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.port.Time;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.Endings;
import io.idlewind.engine.tries.LogText;
import io.idlewind.engine.tries.Try;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One claimed step of a try, from its start to the write that records its end, under a heartbeat and a timeout. */
final class Step {
    /** How long interrupted code has to return before its try is ended without it. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final int INLINE_LOG_BYTES = 4096;

    /** A record that is written again and again should stay within a write unit or two. */
    private static final int INLINE_LOG_BYTES_WHILE_WAITING = 1024;

    private final Toolkit kit;
    private final Time time;
    private final Run run;
    private final TryKey key;
    private final Tenure tenure;
    private final Context context;
    private final Body body;
    private final Leash leash = new Leash();
    private final AtomicBoolean ending = new AtomicBoolean();
    private volatile Time.Alarm heartbeat = () -> {};

    Step(Toolkit kit, Run run, TryKey key, Tenure tenure) {
        this.kit = kit;
        this.run = run;
        this.key = key;
        this.tenure = tenure;
        time = kit.ports().time();
        context = new Context(kit, run, key, tenure.current(), tenure.owner(), null, this::save);
        body = new Body(kit, context, tenure, key);
    }

    /**
     * Runs the step.
     *
     * @param workerLimit how long this worker can give it; null if there is no limit
     * @param ifAbandoned is given the ended try, on another thread, if the task ignores its timeout
     * @return the try as this worker left it; empty if something else ended it first
     */
    Optional<Try> run(@Nullable Duration workerLimit, Consumer<Try> ifAbandoned) {
        Time.Alarm timeout = armTimeout(workerLimit, ifAbandoned);
        heartbeat = time.after(kit.ports().host().heartbeat(), this::beat);
        try {
            BiFunction<Endings, Try, Try> verdict = perform();
            context.close();
            return end(verdict);
        } finally {
            ending.set(true);
            timeout.cancel();
            heartbeat.cancel();
        }
    }

    private BiFunction<Endings, Try, Try> perform() {
        try {
            Outcome<?> outcome = leash.run(body::call);
            return leash.pulledFor().map(this::timedOut).orElseGet(() -> returned(outcome));
        } catch (Throwable thrown) {
            if (leash.pulledFor().isPresent()) {
                return timedOut(leash.pulledFor().get());
            }
            if (thrown instanceof InterruptedException) {
                String reason = "the worker was stopped while it ran this try";
                context.log().info(reason);
                return (endings, running) -> endings.lost(running, reason);
            }
            String reason = Faults.report(thrown, context);
            return (endings, running) -> endings.threw(running, reason, Faults.isDeliberate(thrown));
        }
    }

    private BiFunction<Endings, Try, Try> returned(Outcome<?> outcome) {
        return (endings, running) -> {
            Try ended = endings.returned(running, outcome);
            String reason = ended.reason();
            if (reason == null) {
                return ended;
            }
            context.log().info(reason);
            return ended.ended(ended.status(), Preview.of(reason, context.redactor()), endings.now(), ended.wakeAt());
        };
    }

    private BiFunction<Endings, Try, Try> timedOut(String reason) {
        return (endings, running) -> {
            context.log().info(reason);
            return endings.timedOut(running, reason);
        };
    }

    private Optional<Try> end(BiFunction<Endings, Try, Try> verdict) {
        if (ending.getAndSet(true)) {
            return Optional.empty();
        }
        Try decided = verdict.apply(endings(), body.recordIn(tenure.current()));
        int inline = decided.status().hasEnded() ? INLINE_LOG_BYTES : INLINE_LOG_BYTES_WHILE_WAITING;
        Try ended = decided.with(decided.output().withLog(context.log().store(true, inline)));
        if (tenure.finish(ended)) {
            return Optional.of(ended);
        }
        // Whoever closed the try could not know the id of a job that was just then being started.
        Try.Job started = body.job();
        Try.Job known = tenure.current().job();
        if (started != null && started.id() != null && known != null && known.abandoned() && known.id() == null) {
            kit.notices().postStop(run, key, started);
        }
        return Optional.empty();
    }

    private Time.Alarm armTimeout(@Nullable Duration workerLimit, Consumer<Try> ifAbandoned) {
        Duration own = endings()
                .timeoutAt(tenure.current())
                .map(at -> Duration.between(time.now(), at))
                .orElse(null);
        boolean ownFirst = own != null && (workerLimit == null || own.compareTo(workerLimit) <= 0);
        Duration left = ownFirst ? own : workerLimit;
        if (left == null) {
            return () -> {};
        }
        String reason = ownFirst
                ? "the try took longer than its execution_timeout of "
                        + Durations.inWords(requireNonNull(context.node().task().executionTimeout()))
                : "the step reached the limit of " + Durations.inWords(left)
                        + " on this worker; split the task, or run it as an external job";
        if (!left.isPositive()) {
            leash.pull(reason);
            return () -> {};
        }
        return time.after(left, () -> {
            if (leash.pull(reason)) {
                time.after(
                        PATIENCE,
                        () -> guarded(() -> {
                            if (!leash.isOver()) {
                                end(timedOut(reason + ", and did not stop when it was interrupted"))
                                        .ifPresent(ifAbandoned);
                            }
                        }));
            }
        });
    }

    private void save() {
        if (!tenure.renew(body::recordIn)) {
            throw new TaskFailure("the try was closed");
        }
        kit.ports().store().sync();
    }

    private void beat() {
        if (ending.get()) {
            return;
        }
        guarded(() -> {
            LogText soFar = context.log().store(false, INLINE_LOG_BYTES_WHILE_WAITING);
            if (!tenure.renew(
                    running -> body.recordIn(running.with(running.output().withLog(soFar))))) {
                leash.pull("the try was closed");
            }
        });
        Try.Lease lease = tenure.current().lease();
        if (lease != null && lease.until().isBefore(time.now())) {
            // Others may by now have taken it for lost, and started its retry.
            leash.pull("the worker could not renew its lease");
        }
        heartbeat = time.after(kit.ports().host().heartbeat(), this::beat);
    }

    private void guarded(Runnable alarm) {
        try {
            alarm.run();
        } catch (RuntimeException e) {
            kit.ports().host().warn("could not store the progress of " + key.run() + "/" + key.task(), e);
        }
    }

    private Endings endings() {
        return new Endings(key, context.node().task(), time.now());
    }
}
