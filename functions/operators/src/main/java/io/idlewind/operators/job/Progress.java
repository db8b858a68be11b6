package io.idlewind.operators.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import java.time.Duration;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * How far a job has come.
 *
 * @param state the service's word for it
 * @param detail the service's explanation, or empty
 * @param description all that the service said of the job
 */
public record Progress(String subject, Verdict verdict, String state, String detail, JsonNode description) {
    /** What a state means to the task. */
    public enum Verdict {
        PENDING,
        SUCCEEDED,
        FAILED
    }

    /** A state that is in neither collection is pending, so that one which a service adds later ends nothing. */
    public static Progress of(
            String subject,
            JsonNode description,
            String statePointer,
            String detailPointer,
            Collection<String> succeeded,
            Collection<String> failed) {
        String state = description.at(statePointer).asText();
        Verdict verdict = succeeded.contains(state)
                ? Verdict.SUCCEEDED
                : failed.contains(state) ? Verdict.FAILED : Verdict.PENDING;
        return new Progress(
                subject, verdict, state, description.at(detailPointer).asText(), description);
    }

    /** The service does not know the job: not yet, if it has only just begun, or no longer. */
    public static Progress unknown(TaskContext task, String subject) {
        boolean early = task.now().isBefore(task.task().startedAt().plus(Duration.ofMinutes(5)));
        return new Progress(
                subject, early ? Verdict.PENDING : Verdict.FAILED, "not found", "", MissingNode.getInstance());
    }

    public Progress with(Verdict newVerdict, String newDetail) {
        return new Progress(subject, newVerdict, state, newDetail, description);
    }

    public boolean isOver() {
        return verdict != Verdict.PENDING;
    }

    public boolean succeeded() {
        return verdict == Verdict.SUCCEEDED;
    }

    public Outcome<Object> outcome(@Nullable Object result) {
        return switch (verdict) {
            case PENDING -> Outcome.notYet();
            case SUCCEEDED -> Outcome.success(result);
            case FAILED -> Outcome.failed(summary());
        };
    }

    /** A sensor's answer. */
    public Outcome<Object> sensed(TaskContext task) {
        if (verdict != Verdict.FAILED) {
            task.log().info(summary());
        }
        return outcome(null);
    }

    public String summary() {
        return subject + " is " + state + (detail.isEmpty() ? "" : ": " + detail);
    }
}
