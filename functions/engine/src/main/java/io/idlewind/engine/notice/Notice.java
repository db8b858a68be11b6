package io.idlewind.engine.notice;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.idlewind.api.Alert;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.LogText;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that must be told or done because of a run: a callback, an event, an asset update, stopping a job. It stays
 * due until it has been delivered, and is kept afterwards so that it is not posted twice and its fate can be seen.
 */
public record Notice(Subject subject, Errand errand, Delivery delivery) {
    /**
     * What it is about. The run may not exist yet, if it is late for its deadline.
     *
     * @param task null if it is about the whole run
     */
    public record Subject(
            RunKey run,
            String definition,
            RunType type,
            Slot slot,
            @Nullable TaskRef task,
            int tryNumber) {
        public static Subject of(Run run) {
            return new Subject(run.key(), run.graph().hash(), run.type(), run.slot(), null, 0);
        }

        public Subject about(TryKey key) {
            return new Subject(run, definition, type, slot, key.task(), key.number());
        }
    }

    /** What is to be done. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(Callback.class),
        @JsonSubTypes.Type(Publish.class),
        @JsonSubTypes.Type(UpdateAsset.class),
        @JsonSubTypes.Type(StopJob.class)
    })
    public sealed interface Errand {}

    /** Call the callback at this position in the task's or the DAG's list for the occasion. */
    public record Callback(Alert.Kind kind, int position, String reason) implements Errand {}

    /** Publish an event. */
    public record Publish(Alert.Kind kind, String reason) implements Errand {}

    /** Tell the DAGs that are scheduled on an asset. */
    public record UpdateAsset(String uri) implements Errand {}

    /** Stop the task's external job, looking for it by its token if its id is not known. */
    public record StopJob(String token, @Nullable String jobId) implements Errand {}

    /**
     * How delivery is going.
     *
     * @param checkAt null once it has been delivered or given up on
     * @param error why the last attempt failed; null if it did not
     */
    public record Delivery(
            int attempts,
            @Nullable Instant checkAt,
            @Nullable String error,
            @Nullable LogText log) {}

    public Notice with(Delivery next) {
        return new Notice(subject, errand, next);
    }

    /** Whether its first attempt is still to end. */
    public boolean isFresh() {
        return delivery.checkAt != null && delivery.error == null;
    }
}
