package io.idlewind.engine.message;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.NewerFormat;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message on its way through a queue.
 *
 * @param notBefore null for at once. The engine sends an early envelope round again, so a wait can outlast a queue's
 *     longest delay.
 */
public record Envelope(
        int format, Message message, @Nullable Instant notBefore) {
    /** Where notices are stored. They may run users' code, so workers check them. */
    public static final String NOTICES = "notice/";

    /** Who handles a message. Workers take one at a time; the coordinator takes batches, and runs no user code. */
    public enum Lane {
        COORDINATOR,
        WORKER
    }

    public static Envelope of(Message message) {
        return at(null, message);
    }

    public static Envelope at(@Nullable Instant notBefore, Message message) {
        return new Envelope(Json.FORMAT, message, notBefore);
    }

    /** Reads what {@link #body} wrote, or throws {@link BadInput}. */
    public static Envelope parse(String body) {
        JsonNode tree = Json.read(body, JsonNode.class);
        NewerFormat.refuse("a message", tree.path("format").asInt());
        if (!tree.hasNonNull("message")) {
            throw new BadInput("this is not an Idlewind message");
        }
        return Json.read(body, Envelope.class);
    }

    public String body() {
        return Json.write(this);
    }

    public Lane lane() {
        boolean notice = message instanceof Message.Check check
                && check.key().partition().startsWith(NOTICES);
        return notice || message instanceof Message.Execute ? Lane.WORKER : Lane.COORDINATOR;
    }

    /** The DAG whose task this would run, so that a queue can be fair between DAGs. */
    public Optional<String> dagId() {
        return message instanceof Message.Execute execute
                ? Optional.of(execute.key().run().dagId())
                : Optional.empty();
    }

    public boolean isEarlyAt(Instant now) {
        return notBefore != null && notBefore.isAfter(now);
    }
}
