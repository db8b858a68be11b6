package io.idlewind.engine.port;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message for a {@link Queue}.
 *
 * @param group the DAG that it concerns, so that a queue can be fair between DAGs
 * @param message opaque to the queue; {@link #body} and {@link #parse} give its wire form
 * @param notBefore null for at once. The engine sends an early envelope round again, so waits can outlast a queue's
 *     longest delay.
 */
public record Envelope(
        Lane lane, String group, Message message, @Nullable Instant notBefore) {
    /** Who handles a message. Workers take one at a time; the coordinator takes batches, and runs no user code. */
    public enum Lane {
        COORDINATOR,
        WORKER
    }

    /** One kind of hint. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    public interface Message {}

    public String body() {
        return Json.write(this);
    }

    /** Reads what {@link #body} wrote, or throws {@link BadInput}. */
    public static Envelope parse(String body) {
        return Json.read(body, Envelope.class);
    }
}
