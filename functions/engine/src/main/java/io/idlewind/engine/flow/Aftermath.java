package io.idlewind.engine.flow;

import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Cell;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.Try;
import java.util.List;
import java.util.Optional;

/** Does what must follow a write to a try. The worker does it first; the sweep repeats it if that was cut short. */
public final class Aftermath {
    private final Ports ports;
    private final Notices notices;

    public Aftermath(Ports ports, Notices notices) {
        this.ports = ports;
        this.notices = notices;
    }

    /**
     * Posts an ended try's notices, or arranges a waiting one's next step.
     *
     * @param cell what the run knows of the task
     * @return what the run must be told
     */
    public Optional<Message.Report> of(Run run, TryKey key, Cell cell, Try attempt) {
        Node node = run.graph().node(key.task().id());
        if (attempt.startedAt() != null) {
            notices.postForStart(run, key, node.task());
        }
        if (attempt.status().hasEnded()) {
            notices.postForEnd(run, key, node.task(), attempt);
            return Optional.of(attempt.report(key));
        }
        // An external job is still at work, so it keeps its slots. A sensor gives them up.
        boolean sleeps = node.task().kind() == TaskDefinition.Kind.SENSOR;
        if (!sleeps || !node.isLimited()) {
            ports.queue().send(List.of(Envelope.at(attempt.wakeAt(), new Message.Execute(key, attempt.step()))));
        }
        return sleeps && cell.phase() == Phase.QUEUED ? Optional.of(attempt.report(key)) : Optional.empty();
    }
}
