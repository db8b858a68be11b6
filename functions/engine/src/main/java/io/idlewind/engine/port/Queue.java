package io.idlewind.engine.port;

import io.idlewind.engine.message.Envelope;
import java.util.List;

/** Carries hints between coordinators and workers. It may lose, repeat and reorder them, and deliver them early. */
public interface Queue {
    /** Sends each envelope to its lane, delayed as near to its {@code notBefore} as the queue allows. */
    void send(List<Envelope> envelopes);
}
