package io.idlewind.operators.call;

import io.idlewind.api.Alert;
import io.idlewind.api.Connection;
import io.idlewind.api.DagInfo;
import io.idlewind.api.PastRun;
import io.idlewind.api.RunInfo;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskInfo;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Python is told of a task, under Airflow's names. */
final class PythonView {
    private PythonView() {}

    static Map<String, ?> call(TaskContext task, Invocation invocation) {
        return Map.of(
                "function", invocation.function().text().strip(),
                "args", invocation.args(),
                "kwargs", invocation.kwargs(),
                "infer_outputs", invocation.inferOutputs(),
                // On Lambda the worker's own folder is read-only.
                "work_in",
                        System.getenv("LAMBDA_TASK_ROOT") == null
                                ? ""
                                : task.scratch().toString(),
                "folders",
                        Stream.of(task.dag().folder(), task.dag().bundleRoot())
                                .map(folder -> folder.toAbsolutePath().toString())
                                .distinct()
                                .toList());
    }

    static Map<String, ?> context(TaskContext task, Invocation invocation) {
        Instant logicalDate = task.run().logicalDate();
        Map<String, @Nullable Object> facts = new HashMap<>();
        facts.put("dag", dag(task.dag()));
        facts.put("dag_run", run(task.run()));
        facts.put("task", task(task.task()));
        facts.put("ti", instance(task.task(), task.logCommand()));
        facts.put("params", task.params());
        facts.put("reschedule_count", task.task().rescheduleCount());
        facts.put(
                "previous",
                task.dag().slotBefore(logicalDate).map(Slot::logicalDate).orElse(logicalDate));
        facts.put(
                "next", task.dag().slotAfter(logicalDate).map(Slot::logicalDate).orElse(logicalDate));
        facts.put("last_success", lastSuccess(task.previousSuccess()));
        facts.put("alert", task.alert().map(PythonView::alert).orElse(null));
        facts.put("extra", invocation.context());
        return facts;
    }

    private static Map<String, ?> lastSuccess(Optional<PastRun> run) {
        Map<String, @Nullable Object> facts = new HashMap<>();
        Optional<Slot> slot = run.map(PastRun::slot);
        facts.put(
                "prev_data_interval_start_success",
                slot.map(Slot::dataIntervalStart).orElse(null));
        facts.put(
                "prev_data_interval_end_success",
                slot.map(Slot::dataIntervalEnd).orElse(null));
        facts.put("prev_execution_date_success", slot.map(Slot::logicalDate).orElse(null));
        facts.put("prev_start_date_success", run.map(PastRun::startedAt).orElse(null));
        facts.put("prev_end_date_success", run.map(PastRun::endedAt).orElse(null));
        return facts;
    }

    private static Map<String, ?> dag(DagInfo dag) {
        Map<String, @Nullable Object> facts = new HashMap<>();
        facts.put("dag_id", dag.id());
        facts.put("description", dag.description().orElse(null));
        facts.put("schedule", dag.schedule().orElse(null));
        facts.put("schedule_interval", dag.schedule().orElse(null));
        facts.put("tags", dag.tags());
        facts.put("folder", dag.folder().toAbsolutePath().toString());
        facts.put(
                "timezone_name",
                dag.timezone().equals(ZoneOffset.UTC) ? "UTC" : dag.timezone().getId());
        return facts;
    }

    private static Map<String, ?> run(RunInfo run) {
        return Map.of(
                "dag_id",
                run.dagId(),
                "run_id",
                run.runId(),
                "run_type",
                run.type().toString(),
                "conf",
                run.conf(),
                "external_trigger",
                run.type() == RunType.MANUAL,
                "logical_date",
                run.logicalDate(),
                "data_interval_start",
                run.slot().dataIntervalStart(),
                "data_interval_end",
                run.slot().dataIntervalEnd(),
                "run_after",
                run.slot().runAfter(),
                "start_date",
                run.startedAt());
    }

    private static Map<String, ?> task(TaskInfo task) {
        return Map.of(
                "task_id", task.id(),
                "task_type", task.operator(),
                "owner", task.owner(),
                "retries", task.retries(),
                "upstream_task_ids", task.upstreamIds(),
                "downstream_task_ids", task.downstreamIds());
    }

    private static Map<String, ?> instance(TaskInfo task, String logCommand) {
        return Map.of(
                "task_id",
                task.id(),
                "operator",
                task.operator(),
                "map_index",
                task.mapIndex(),
                "try_number",
                task.tryNumber(),
                "max_tries",
                task.maxTries(),
                "log_url",
                logCommand,
                "start_date",
                task.startedAt());
    }

    private static Map<String, ?> alert(Alert alert) {
        return Map.of(
                "kind", alert.kind().name().toLowerCase(Locale.ROOT),
                "of_task", alert.taskId() != null,
                "summary", alert.summary(),
                "reason", alert.reason());
    }

    static Map<String, ?> connection(Connection connection) {
        Map<String, @Nullable Object> facts = new HashMap<>();
        facts.put("conn_id", connection.id());
        facts.put("conn_type", connection.type());
        facts.put("host", connection.host());
        facts.put("port", connection.port());
        facts.put("schema", connection.schema());
        facts.put("login", connection.login());
        facts.put("password", connection.password());
        facts.put("extra", connection.extra());
        return facts;
    }
}
