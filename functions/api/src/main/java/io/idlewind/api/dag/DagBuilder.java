package io.idlewind.api.dag;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.Alert;
import io.idlewind.api.TaskContext;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Set;

/** A DAG that is being built. See {@link Dag} for an example. */
public final class DagBuilder extends Scope<DagBuilder> {
    DagBuilder(String id) {
        super(new Member(id, null));
    }

    @Override
    DagBuilder self() {
        return this;
    }

    /** Cron, a preset such as {@code @daily}, or assets, as in {@code s3://shop/orders & s3://shop/rates}. */
    public DagBuilder schedule(String schedule) {
        return set("schedule", schedule);
    }

    public DagBuilder schedule(Duration every) {
        return set("schedule", every);
    }

    /** The zone of cron and of dates that have none; UTC by default. */
    public DagBuilder timezone(ZoneId zone) {
        return set("timezone", zone.getId());
    }

    /** A {@code LocalDate}, {@code LocalDateTime}, {@code Instant} or time with a zone. */
    public DagBuilder startDate(Temporal date) {
        return set("start_date", date);
    }

    public DagBuilder endDate(Temporal date) {
        return set("end_date", date);
    }

    /** Runs the slots that were missed since the start date. */
    public DagBuilder catchup() {
        return set("catchup", true);
    }

    public DagBuilder maxActiveRuns(int runs) {
        return set("max_active_runs", runs);
    }

    public DagBuilder maxActiveTasks(int tasks) {
        return set("max_active_tasks", tasks);
    }

    /** Alerts if a run is unfinished this long after it was due. */
    public DagBuilder deadline(Duration limit) {
        return set("deadline", limit);
    }

    public DagBuilder description(String text) {
        return set("description", text);
    }

    public DagBuilder tags(String... tags) {
        return set("tags", List.of(tags));
    }

    /** Declares a param, which a run's conf may override, and returns it as an input of its default's type. */
    public <T> Input<T> param(String name, T fallback) {
        member.set("params", name, new Written.Data(requireNonNull(fallback)));
        return Input.reading((task, type) -> task.convert(task.params().get(name), type, fallback));
    }

    /** Adds a callback for a run's {@code SUCCESS}, {@code FAILURE}, {@code SLA_MISS} or {@code DEADLINE}. */
    public DagBuilder on(Alert.Kind occasion, Callback callback) {
        String key = Callback.keyFor(occasion);
        if (Set.of(Alert.Kind.EXECUTE, Alert.Kind.RETRY, Alert.Kind.SKIPPED).contains(occasion)) {
            throw new IllegalArgumentException("only a task has a callback for " + occasion
                    + "; give every task one with arg(\"" + key + "\", callback)");
        }
        member.append(key, callback);
        return this;
    }

    /** Called when a run fails. */
    public DagBuilder onFailure(Work.Action<TaskContext> callback) {
        return on(Alert.Kind.FAILURE, Callback.running(callback));
    }

    /** Called when a run succeeds. */
    public DagBuilder onSuccess(Work.Action<TaskContext> callback) {
        return on(Alert.Kind.SUCCESS, Callback.running(callback));
    }

    /** Ends the building. Ids, settings and cycles are checked when the DAG is loaded, as they are for YAML. */
    public Dag build() {
        member.markBuilt();
        return new Dag(member);
    }
}
