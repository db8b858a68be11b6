package io.idlewind.engine.notice;

import io.idlewind.api.Alert;
import io.idlewind.api.Times;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.message.TaskRef;
import java.util.LinkedHashMap;
import java.util.Map;

/** Puts what has happened into words, for callbacks and for events. */
public record Announcement(Notice.Subject subject, Alert.Kind kind, String reason) {
    public Alert alert() {
        TaskRef task = subject.task();
        String run = "run " + subject.run().runId() + " of " + subject.run().dagId();
        String who = task == null ? "The " + run : "Task " + task + " in the " + run;
        String summary = who + " " + predicate() + (reason.isEmpty() ? "" : ": " + reason);
        return new Alert(kind, task == null ? null : task.id(), summary, reason);
    }

    /** The event's {@code detail-type}. */
    public String eventType() {
        String what = switch (kind) {
            case SUCCESS -> "Succeeded";
            case SLA_MISS -> "Missed SLA";
            case DEADLINE -> "Missed Deadline";
            default -> "Failed";
        };
        return (subject.task() == null ? "Run " : "Task ") + what;
    }

    /** The event's detail. The id is the same each time that it is published. */
    public String eventDetail(String id) {
        Map<String, Object> detail = new LinkedHashMap<>();
        detail.put("id", id);
        detail.put("dag_id", subject.run().dagId());
        detail.put("run_id", subject.run().runId());
        detail.put("run_type", subject.type().toString());
        detail.put("logical_date", Times.format(subject.run().logicalDate()));
        if (subject.task() != null) {
            detail.put("task_id", subject.task().id());
            detail.put("map_index", subject.task().mapIndex());
            detail.put("try_number", subject.tryNumber());
        }
        detail.put("reason", reason);
        return Json.write(detail);
    }

    private String predicate() {
        return switch (kind) {
            case EXECUTE -> "has started";
            case SUCCESS -> "succeeded";
            case FAILURE -> "failed";
            case RETRY -> "failed on try " + subject.tryNumber() + " and will be retried";
            case SKIPPED -> "was skipped";
            case SLA_MISS, DEADLINE -> "is late";
        };
    }
}
