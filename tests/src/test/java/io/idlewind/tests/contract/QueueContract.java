package io.idlewind.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.port.Queue;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link Queue} must do when nothing goes wrong. */
public abstract class QueueContract {
    private static final RunKey RUN = new RunKey("étl", Instant.parse("2024-03-15T00:00:00Z"), "manual__1");

    private Queue queue;

    /** Called before each test, for an empty queue on the real clock. */
    protected abstract Queue queue();

    /** Takes some of a lane's messages, waiting briefly for one; empty if none came. */
    protected abstract List<Envelope> receive(Envelope.Lane lane) throws Exception;

    @BeforeEach
    void openQueue() {
        queue = queue();
    }

    @Test
    void deliversEveryMessageToItsLane() throws Exception {
        List<Envelope> steps =
                IntStream.range(0, 35).mapToObj(i -> Envelope.of(step(i))).toList();
        Envelope notice = Envelope.of(new Message.Check(new Key(Envelope.NOTICES + RUN, "1"), false));
        Envelope advance = Envelope.of(new Message.Advance(RUN, null));

        queue.send(List.of());
        queue.send(steps);
        queue.send(List.of(notice, advance));

        assertThat(take(Envelope.Lane.WORKER, 36)).containsAll(steps).contains(notice);
        assertThat(take(Envelope.Lane.COORDINATOR, 1)).containsExactly(advance);
    }

    @Test
    void holdsAMessageBackUntilItIsDue() throws Exception {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Envelope soon = Envelope.at(now.plusMillis(1200), step(1));
        Envelope overdue = Envelope.at(now.minusSeconds(3600), step(2));

        queue.send(List.of(Envelope.at(now.plus(Duration.ofDays(400)), step(0)), soon, overdue));

        assertThat(take(Envelope.Lane.WORKER, 2)).containsExactlyInAnyOrder(overdue, soon);
        assertThat(soon.isEarlyAt(Instant.now())).isFalse();
    }

    private static Message step(int step) {
        return new Message.Execute(new TryKey(RUN, new TaskRef("load", -1), 1), step);
    }

    private List<Envelope> take(Envelope.Lane lane, int count) throws Exception {
        Instant limit = Instant.now().plusSeconds(60);
        List<Envelope> taken = new ArrayList<>();
        while (taken.size() < count && Instant.now().isBefore(limit)) {
            taken.addAll(receive(lane));
        }
        return taken;
    }
}
