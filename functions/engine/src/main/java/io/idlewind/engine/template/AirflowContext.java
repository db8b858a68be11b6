package io.idlewind.engine.template;

import io.idlewind.api.DagInfo;
import io.idlewind.api.PastRun;
import io.idlewind.api.RunInfo;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskInfo;
import io.idlewind.api.XCom;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names that Airflow gives a template. Each is worked out when first used, once for a rendering. */
final class AirflowContext {
    private static final List<String> PULL_PARAMETERS =
            List.of("task_ids", "dag_id", "key", "include_prior_dates", "map_indexes", "default", "run_id");

    private final TaskContext task;
    private final Templates.Settings settings;
    private final Map<String, Object> known = new HashMap<>();

    AirflowContext(TaskContext task, Templates.Settings settings) {
        this.task = task;
        this.settings = settings;
    }

    @Nullable
    Object find(String name) {
        Object value = known.get(name);
        if (value == null) {
            value = create(name);
            if (value != null) {
                known.put(name, value);
            }
        }
        return value;
    }

    /** What a file imported without context sees: {@code user_defined_macros} and Jinja's own functions. */
    @Nullable
    Object global(String name) {
        return settings.names().containsKey(name)
                ? JsonValues.fromDefinition(settings.names().get(name))
                : Globals.find(name);
    }

    private @Nullable Object create(String name) {
        return switch (name) {
            case "ds", "ds_nodash", "ts", "ts_nodash", "ts_nodash_with_tz" -> Filters.stamp(name, logicalDate());
            case "logical_date", "execution_date", "data_interval_start", "data_interval_end", "run_id" -> run(name);
            case "yesterday_ds", "yesterday_ds_nodash" ->
                day(name, logicalDate().plusMicros(-Delta.DAY));
            case "tomorrow_ds", "tomorrow_ds_nodash" -> day(name, logicalDate().plusMicros(Delta.DAY));
            case "prev_execution_date" -> neighbour(task.dag()::slotBefore);
            case "next_execution_date" -> neighbour(task.dag()::slotAfter);
            case "prev_ds", "prev_ds_nodash" -> day(name, neighbour(task.dag()::slotBefore));
            case "next_ds", "next_ds_nodash" -> day(name, neighbour(task.dag()::slotAfter));
            case "prev_data_interval_start_success" ->
                ofLastSuccess(run -> run.slot().dataIntervalStart());
            case "prev_data_interval_end_success" ->
                ofLastSuccess(run -> run.slot().dataIntervalEnd());
            case "prev_execution_date_success" ->
                ofLastSuccess(run -> run.slot().logicalDate());
            case "prev_start_date_success" -> ofLastSuccess(PastRun::startedAt);
            case "prev_end_date_success" -> ofLastSuccess(PastRun::endedAt);
            case "triggering_asset_events", "triggering_dataset_events", "inlet_events", "outlet_events" ->
                throw new Fault("Idlewind has no " + name + ", as asset events carry no details here;"
                        + " to pass values to another DAG, use TriggerDagRunOperator with conf");
            case "dag_run" -> new Members(name, this::run);
            case "dag" -> new Members(name, this::dag);
            case "task" -> new Members(name, this::task);
            case "ti", "task_instance" -> new Members("task instance", this::instance);
            case "task_instance_key_str" ->
                task.dag().id() + "__" + task.task().id() + "__" + Filters.stamp("ds_nodash", logicalDate());
            case "task_reschedule_count" -> Numbers.of(task.task().rescheduleCount());
            case "try_number" -> instance(name);
            case "test_mode" -> false;
            case "params" -> params();
            case "macros" -> new Members("macros module", new AirflowMacros(task::now)::member);
            case "var" -> new Members(name, new Lookups(task)::variables);
            case "conn" -> new Members(name, new Lookups(task)::connections);
            default -> {
                Object global = global(name);
                yield global != null ? global : unlessDefinedByDag(name);
            }
        };
    }

    private @Nullable Object unlessDefinedByDag(String name) {
        return switch (name) {
            case "conf" ->
                new Members("conf (Airflow's settings; the run's conf is dag_run.conf)", new Lookups(task)::settings);
            // An error's text may quote conf or a remote service.
            case "reason", "exception" ->
                task.alert()
                        .map(alert -> name.equals("exception") && alert.reason().isEmpty()
                                ? None.NONE
                                : (Object) new Data(alert.reason()))
                        .orElse(null);
            default -> null;
        };
    }

    private Moment logicalDate() {
        return Moment.of(task.run().logicalDate());
    }

    /** As in Airflow 2, a run that was triggered by hand is its own previous and next. */
    private Object neighbour(Function<Instant, Optional<Slot>> step) {
        if (task.run().type() == RunType.MANUAL) {
            return logicalDate();
        }
        return JsonValues.from(
                step.apply(task.run().logicalDate()).map(Slot::logicalDate).orElse(null));
    }

    private Object ofLastSuccess(Function<PastRun, Instant> time) {
        return JsonValues.from(task.previousSuccess().map(time).orElse(null));
    }

    private static Object day(String name, Object time) {
        return time == None.NONE ? time : Filters.stamp(name.substring(name.indexOf('_') + 1), time);
    }

    private Dict params() {
        Dict params = new Dict();
        task.params().forEach((name, value) -> {
            if (task.run().conf().containsKey(name) || settings.dataParams().contains(name)) {
                params.put(new Data(name), new Data(JsonValues.from(value)));
            } else {
                params.put(name, JsonValues.fromDefinition(value));
            }
        });
        return params;
    }

    private @Nullable Object run(String name) {
        RunInfo run = task.run();
        return switch (name) {
            case "dag_id" -> run.dagId();
            case "run_id" -> new Data(run.runId());
            case "conf" -> known.computeIfAbsent("dag_run.conf", _ -> new Data(JsonValues.from(run.conf())));
            case "run_type" -> run.type().toString();
            case "external_trigger" -> run.type() == RunType.MANUAL;
            case "logical_date", "execution_date" -> logicalDate();
            case "data_interval_start" -> Moment.of(run.slot().dataIntervalStart());
            case "data_interval_end" -> Moment.of(run.slot().dataIntervalEnd());
            case "run_after" -> Moment.of(run.slot().runAfter());
            case "start_date" -> Moment.of(run.startedAt());
            default -> null;
        };
    }

    private @Nullable Object dag(String name) {
        DagInfo dag = task.dag();
        return switch (name) {
            case "dag_id" -> dag.id();
            case "description" -> JsonValues.from(dag.description().orElse(null));
            case "tags" -> Items.list(dag.tags());
            case "task_ids" -> Items.list(dag.taskIds());
            case "timezone" -> new Zone(dag.timezone());
            case "schedule", "schedule_interval" ->
                JsonValues.from(dag.schedule().orElse(null));
            case "folder" -> dag.folder().toString();
            default -> null;
        };
    }

    private @Nullable Object task(String name) {
        TaskInfo info = task.task();
        return switch (name) {
            case "task_id" -> info.id();
            case "dag_id" -> task.dag().id();
            case "task_type", "operator_name" -> info.operator();
            case "owner" -> info.owner();
            case "retries" -> Numbers.of(info.retries());
            case "upstream_task_ids" -> Items.list(info.upstreamIds());
            case "downstream_task_ids" -> Items.list(info.downstreamIds());
            case "dag", "params" -> find(name);
            default -> {
                Supplier<@Nullable Object> argument = settings.arguments().get(name);
                yield argument == null ? null : JsonValues.fromDefinition(argument.get());
            }
        };
    }

    private @Nullable Object instance(String name) {
        TaskInfo info = task.task();
        return switch (name) {
            case "task_id" -> info.id();
            case "dag_id", "run_id", "logical_date", "execution_date" -> run(name);
            case "try_number" -> Numbers.of(info.tryNumber());
            case "max_tries" -> Numbers.of(info.maxTries());
            case "map_index" -> Numbers.of(info.mapIndex());
            case "start_date" -> Moment.of(info.startedAt());
            case "log_url" -> new Data(task.logCommand());
            case "task", "dag_run" -> find(name);
            case "xcom_pull" -> new Builtin(name, true, args -> pull(args.bind(name, PULL_PARAMETERS)));
            case "xcom_push" -> new Builtin(name, true, args -> push(args.bind(name, List.of("key", "value"))));
            default -> null;
        };
    }

    private Object pull(Args args) {
        if (args.flag("include_prior_dates")
                || (args.has("run_id") && !args.text("run_id").equals(task.run().runId()))) {
            throw new Fault("xcom_pull cannot read earlier runs; keep such a value in a variable or a file");
        }
        Object fallback = JsonValues.toJson(args.get("default", None.NONE));
        Object found = task.xcom()
                .pull(new XCom.Query(
                        JsonValues.toJson(args.get("task_ids", None.NONE)),
                        args.text("key", XCom.RETURN_VALUE),
                        JsonValues.toJson(args.get("map_indexes", None.NONE)),
                        fallback,
                        args.has("dag_id") ? args.text("dag_id") : null));
        // A result equal to the author's default is the author's text, whichever way it came.
        return Objects.equals(found, fallback)
                ? args.get("default", None.NONE)
                : new Data(JsonValues.fromDefinition(found));
    }

    private Object push(Args args) {
        task.xcom().push(args.text("key"), JsonValues.toJson(args.get("value")));
        return None.NONE;
    }
}
