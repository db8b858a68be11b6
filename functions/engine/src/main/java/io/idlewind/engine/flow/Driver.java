package io.idlewind.engine.flow;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.limit.Limiter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Census;
import io.idlewind.engine.run.Dispatch;
import io.idlewind.engine.run.Draft;
import io.idlewind.engine.run.Past;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Contention;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Moves runs forward: read, decide, reserve, write conditionally, and only then tell anyone. */
public final class Driver {
    /** A run as it was left, and the steps that were dispatched, which the caller must run or send. */
    public record Advanced(Run run, List<Message.Execute> steps) {}

    /** How many later runs are told that a run which they may depend on has moved. */
    private static final int FOLLOWERS = 3;

    /** This many messages at once mean a wide run, which other coordinators are writing too. */
    private static final int FLOOD = 5;

    /** Well within the size of a queue's message, with the longest ids. */
    private static final int LARGEST_BATCH = 200;

    private final Ports ports;
    private final Runs runs;
    private final Limiter limiter;
    private final Notices notices;

    public Driver(Ports ports, Runs runs, Limiter limiter, Notices notices) {
        this.ports = ports;
        this.runs = runs;
        this.limiter = limiter;
        this.notices = notices;
    }

    /** Stores a new run and starts what can start. Does nothing if it exists. */
    public void create(Draft first) {
        // A limit names only runs that exist, so a run under one is stored before it asks for room.
        Dispatch dispatch = finish(first, Dispatch.Room.NONE);
        runs.save(first).ifPresent(run -> {
            announce(first, run);
            send(dispatch.sent());
            if (!dispatch.wants().isEmpty()) {
                advance(run, _ -> {}, Set.of(), false);
            }
        });
    }

    /** Applies the messages for one run in one write. */
    public void deliver(RunKey key, List<Message.ToRun> received) {
        List<Message.ToRun> messages = received.stream()
                .flatMap(message ->
                        message instanceof Message.Batch batch ? batch.messages().stream() : Stream.of(message))
                .toList();
        Set<String> limits = new TreeSet<>();
        for (Message.ToRun message : messages) {
            if (message instanceof Message.Advance advance && advance.limit() != null) {
                limits.add(advance.limit());
            }
        }
        Optional<Run> found = runs.get(key);
        if (found.isEmpty()) {
            limits.forEach(limit -> limiter.forget(limit, key));
            return;
        }
        Run run = found.get();
        // Slots reserved for a write that never came can be given back only once the run has passed that write by.
        boolean abandoned = limits.stream().anyMatch(limit -> limiter.isReservedAt(limit, run));
        Consumer<Draft> change = draft -> {
            messages.forEach(draft::apply);
            if (abandoned) {
                draft.touch();
            }
        };
        if (messages.size() < FLOOD || !limits.isEmpty()) {
            advance(run, change, limits, false);
        } else {
            tryOnce(run, change).ifPresentOrElse(advanced -> send(advanced.steps()), () -> sendRound(key, messages));
        }
    }

    /**
     * Applies a change, again and again if others write first, and sends the steps that it makes ready.
     *
     * @param limits to bring into line with the run afterwards, besides those that the change concerns
     * @param insist whether to repeat calls to those limits' waiters that may have been lost
     */
    public Run advance(Run known, Consumer<Draft> change, Set<String> limits, boolean insist) {
        Set<String> concerned = new TreeSet<>(limits);
        Contention contention = new Contention(ports);
        Run run = known;
        while (true) {
            Optional<Advanced> advanced = attempt(run, change, concerned, insist);
            if (advanced.isPresent()) {
                send(advanced.get().steps());
                return advanced.get().run();
            }
            contention.backOff(run.key().address());
            run = runs.get(run.key()).orElseThrow();
        }
    }

    /** One attempt, for a caller that would rather not fight over a contended run. It sends no step. */
    public Optional<Advanced> tryOnce(Run run, Consumer<Draft> change) {
        Set<String> concerned = new TreeSet<>();
        Optional<Advanced> advanced = attempt(run, change, concerned, false);
        if (advanced.isEmpty() && !concerned.isEmpty()) {
            ports.queue()
                    .send(concerned.stream()
                            .map(limit -> Envelope.of(new Message.Advance(run.key(), limit)))
                            .toList());
        }
        return advanced;
    }

    public void send(List<Message.Execute> steps) {
        if (!steps.isEmpty()) {
            ports.queue().send(steps.stream().map(Envelope::of).toList());
        }
    }

    private void sendRound(RunKey run, List<Message.ToRun> messages) {
        // One at a time, since a queue also limits the size of a request.
        Lists.partition(messages, LARGEST_BATCH)
                .forEach(part -> ports.queue().send(List.of(Envelope.of(new Message.Batch(run, List.copyOf(part))))));
    }

    private Optional<Advanced> attempt(Run run, Consumer<Draft> change, Set<String> concerned, boolean insist) {
        Draft draft = new Draft(run, ports.time().now());
        change.accept(draft);
        Limiter.Booking booking = limiter.booking(run);
        Dispatch dispatch = finish(draft, booking);
        concerned.addAll(booking.consulted());
        Run left = run;
        if (draft.isChanged()) {
            Map<String, Integer> usage = draft.usage();
            boolean reserved =
                    dispatch.raised().stream().allMatch(limit -> booking.reserve(limit, usage.getOrDefault(limit, 0)));
            Optional<Run> saved = reserved ? runs.save(draft) : Optional.empty();
            if (saved.isEmpty()) {
                return Optional.empty();
            }
            left = saved.get();
            run.usage().forEach((limit, slots) -> {
                if (usage.getOrDefault(limit, 0) < slots) {
                    concerned.add(limit);
                }
            });
        }
        for (String limit : concerned) {
            limiter.reconcile(limit, left, dispatch.wants().get(limit), insist);
        }
        if (draft.isChanged()) {
            announce(draft, left);
        }
        return Optional.of(new Advanced(left, dispatch.sent()));
    }

    private Dispatch finish(Draft draft, Dispatch.Room room) {
        Supplier<Optional<Run>> previous = Suppliers.memoize(() -> Past.previous(runs, draft.original()));
        return draft.finish(
                node -> previous.get().flatMap(run -> Past.blocker(run, node)).isEmpty(),
                room,
                kind -> notices.isHeard(draft.board().graph().dag(), kind));
    }

    /** All that follows a write. If any of it is lost, the sweep does it again. */
    private void announce(Draft draft, Run run) {
        List<Envelope> hints = new ArrayList<>(draft.wakes());
        Key parent = run.record().header().parent();
        if (parent != null && run.state().isFinal() && !draft.original().state().isFinal()) {
            hints.add(Envelope.of(new Message.Check(parent, true)));
        }
        if (run.graph().dependsOnPast()) {
            followers(draft.original(), run).forEach(key -> hints.add(Envelope.of(new Message.Advance(key, null))));
        }
        if (!hints.isEmpty()) {
            ports.queue().send(hints);
        }
        ports.host().runChanged(run.key().dagId(), run.key().runId(), run.state());
        List<RunRecord.Owed> owed = run.record().owed();
        if (!owed.isEmpty()) {
            owed.forEach(alert ->
                    notices.postForRun(Notice.Subject.of(run), run.graph().dag(), alert));
            advance(run, next -> next.paid(owed::contains), Set.of(), false);
        }
    }

    private List<RunKey> followers(Run before, Run after) {
        Census was = before.board().census();
        Census is = after.board().census();
        List<RunKey> followers = new ArrayList<>();
        if (is.of(Phase.SUCCESS) + is.of(Phase.SKIPPED) > was.of(Phase.SUCCESS) + was.of(Phase.SKIPPED)) {
            runs.beyond(after.key(), false, FOLLOWERS).stream()
                    .filter(later -> later.board().census().of(Phase.HELD) > 0)
                    .forEach(later -> followers.add(later.key()));
        }
        // The previous run may have moved, and looked at this one, between this write's reading and its landing.
        if (is.of(Phase.HELD) > 0
                && !after.board().in(Phase.HELD).equals(before.board().in(Phase.HELD))) {
            followers.add(after.key());
        }
        return followers;
    }
}
