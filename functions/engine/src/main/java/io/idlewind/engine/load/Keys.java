package io.idlewind.engine.load;

import static io.idlewind.engine.load.KeySpec.Shape.ANY;
import static io.idlewind.engine.load.KeySpec.Shape.CALLBACK;
import static io.idlewind.engine.load.KeySpec.Shape.DATE;
import static io.idlewind.engine.load.KeySpec.Shape.DURATION;
import static io.idlewind.engine.load.KeySpec.Shape.FLAG;
import static io.idlewind.engine.load.KeySpec.Shape.MAP;
import static io.idlewind.engine.load.KeySpec.Shape.PASSED_OVER;
import static io.idlewind.engine.load.KeySpec.Shape.TEXT;
import static io.idlewind.engine.load.KeySpec.Shape.TEXTS;
import static io.idlewind.engine.load.KeySpec.Shape.UNSUPPORTED;
import static io.idlewind.engine.load.KeySpec.Shape.WHOLE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys that one part of a DAG file takes. */
public final class Keys {
    private static final KeySpec FOR_EACH =
            KeySpec.of("for_each", ANY, "Repeats this for each item of a list or map, or each file of a folder.");
    private static final KeySpec AS = KeySpec.of("as", TEXT, "The name of the for_each item; `item` by default.");
    private static final KeySpec TASKS = KeySpec.of("tasks", ANY, "Tasks: a map by id, or a list with task_id.");
    private static final KeySpec GROUPS =
            KeySpec.of("task_groups", ANY, "Groups: a map by name, or a list with group_name.");
    private static final KeySpec DEFAULT_ARGS =
            KeySpec.of("default_args", MAP, "Keys for each task here that takes them.");
    private static final KeySpec DEPENDENCIES =
            KeySpec.of("dependencies", TEXTS, "The tasks and groups that come first; `*` matches any text.");
    private static final KeySpec TIMEZONE =
            KeySpec.of("timezone", TEXT, "The zone of dates and cron, such as Europe/Berlin; UTC by default.");
    private static final KeySpec ON_SUCCESS = KeySpec.of("on_success_callback", CALLBACK, "Called on success.");
    private static final KeySpec ON_FAILURE = KeySpec.of("on_failure_callback", CALLBACK, "Called on failure.");

    public static final Keys DAG = new Keys(
            TASKS,
            GROUPS,
            DEFAULT_ARGS,
            FOR_EACH,
            AS,
            TIMEZONE,
            ON_SUCCESS,
            ON_FAILURE,
            KeySpec.of(
                    "schedule",
                    ANY,
                    "Cron, a preset, a duration, a timetable, assets or an event_pattern.",
                    "schedule_interval",
                    "timetable"),
            KeySpec.of("start_date", DATE, "No scheduled run is dated before this."),
            KeySpec.of("end_date", DATE, "No scheduled run is dated after this."),
            KeySpec.of("catchup", FLAG, "Whether missed slots are run; false by default."),
            KeySpec.of("dagrun_timeout", DURATION, "Fails a run that takes longer.", "dagrun_timeout_sec"),
            KeySpec.of("deadline", DURATION, "Alerts if a run is unfinished this long after it was due."),
            KeySpec.of("max_active_runs", WHOLE, "Runs at once; 16 by default, and -1 for no limit."),
            KeySpec.of("max_active_tasks", WHOLE, "Tasks at once in a run; no limit by default.", "concurrency"),
            KeySpec.of("fail_fast", FLAG, "Stops the run at the first failure.", "fail_stop"),
            KeySpec.of("is_paused_upon_creation", FLAG, "Whether the DAG starts out paused."),
            KeySpec.of("params", MAP, "Values that templates see and a run's conf overrides."),
            KeySpec.of("template_searchpath", TEXTS, "More folders of template files."),
            KeySpec.of(
                    "render_template_as_native_obj",
                    FLAG,
                    "Whether templates give lists, maps and numbers rather than text."),
            KeySpec.of("user_defined_macros", MAP, "Constants that templates see by name."),
            KeySpec.of(
                    "on_deadline_callback",
                    CALLBACK,
                    "Called when the deadline passes; on_failure_callback by default."),
            KeySpec.of(
                    "sla_miss_callback",
                    CALLBACK,
                    "Called when a task misses its sla; on_failure_callback by default."),
            KeySpec.of("description", TEXT, "One line for the console."),
            KeySpec.of("dag_display_name", TEXT, "The name that the console shows."),
            KeySpec.of("tags", TEXTS, "Labels for the console."),
            KeySpec.of("owner", TEXT, "The owner of tasks that name none."),
            KeySpec.of("doc_md", TEXT, "Markdown for the console."),
            KeySpec.of("doc_md_file_path", TEXT, "A file of Markdown for the console."),
            KeySpec.of(
                    "dag_id",
                    PASSED_OVER,
                    "",
                    "default_view",
                    "orientation",
                    "owner_links",
                    "auto_register",
                    "doc_md_python_callable_file",
                    "doc_md_python_callable_name",
                    "doc_md_python_arguments"),
            KeySpec.of("access_control", UNSUPPORTED, "grant access to the stack with IAM"),
            KeySpec.of(
                    "max_consecutive_failed_dag_runs",
                    UNSUPPORTED,
                    "alert with on_failure_callback, and pause the DAG yourself"),
            KeySpec.of("user_defined_filters", UNSUPPORTED, "work the value out in a Python task and pull its result"),
            KeySpec.of("jinja_environment_kwargs", UNSUPPORTED, "templates always render with Airflow's defaults"),
            KeySpec.of(
                    "template_undefined",
                    UNSUPPORTED,
                    "an undefined name is always an error, so use the default filter"));

    public static final Keys GROUP = new Keys(
            TASKS,
            GROUPS,
            DEFAULT_ARGS,
            DEPENDENCIES,
            FOR_EACH,
            AS,
            KeySpec.of("group_name", TEXT, "The group's name, where groups are a list.", "group_id"),
            KeySpec.of("parent_group_name", TEXT, "The group that holds this one."),
            KeySpec.of("tooltip", TEXT, "One line for the console."),
            KeySpec.of("prefix_group_id", FLAG, "Whether its tasks' ids start with the group's; true by default."),
            KeySpec.of("expand", MAP, "Runs the group once for each item, which its tasks see in params."),
            KeySpec.of("ui_color", PASSED_OVER, "", "ui_fgcolor", "group_display_name", "add_suffix_on_collision"));

    public static final Keys TASK = new Keys(
            DEPENDENCIES,
            FOR_EACH,
            AS,
            TIMEZONE,
            ON_SUCCESS,
            ON_FAILURE,
            KeySpec.of("task_id", TEXT, "The task's name, where tasks are a list."),
            KeySpec.of("operator", TEXT, "The operator's name or import path."),
            KeySpec.of("decorator", TEXT, "airflow.sdk.task, or its branch, short_circuit or sensor variant."),
            KeySpec.of("task_group_name", TEXT, "The group that holds the task."),
            KeySpec.of("trigger_rule", TEXT, "When the task runs, given the tasks above it; all_success by default."),
            KeySpec.of("retries", WHOLE, "Further tries after a failure; 0 by default."),
            KeySpec.of("retry_delay", DURATION, "The wait before a retry; 5 minutes by default.", "retry_delay_sec"),
            KeySpec.of("retry_exponential_backoff", ANY, "True to double the wait at each retry, or another factor."),
            KeySpec.of("max_retry_delay", DURATION, "The longest wait before a retry.", "max_retry_delay_sec"),
            KeySpec.of("execution_timeout", DURATION, "Fails a try that takes longer.", "execution_timeout_secs"),
            KeySpec.of(
                    "sla", DURATION, "Alerts if the task is unfinished this long after its run was due.", "sla_secs"),
            KeySpec.of("start_date", DATE, "The task is left out of runs dated before this."),
            KeySpec.of("end_date", DATE, "The task is left out of runs dated after this."),
            KeySpec.of("depends_on_past", FLAG, "Waits for this task in the previous run."),
            KeySpec.of("wait_for_downstream", FLAG, "Also waits for the tasks directly below it in the previous run."),
            KeySpec.of("pool", TEXT, "The pool that the task takes slots from."),
            KeySpec.of("pool_slots", WHOLE, "How many slots it takes; 1 by default."),
            KeySpec.of("priority_weight", WHOLE, "The higher goes first under a limit; 1 by default."),
            KeySpec.of("weight_rule", TEXT, "Whose weights are added: downstream (the default), upstream or absolute."),
            KeySpec.of(
                    "max_active_tis_per_dag",
                    WHOLE,
                    "Instances of this task at once, over all runs.",
                    "task_concurrency"),
            KeySpec.of("max_active_tis_per_dagrun", WHOLE, "Instances of this task at once in a run."),
            KeySpec.of("expand", MAP, "Arguments to map over: a list, a map or a task's result each."),
            KeySpec.of("partial", MAP, "The fixed arguments of a mapped task."),
            KeySpec.of("map_index_template", TEXT, "A template that names each instance."),
            KeySpec.of("params", MAP, "Params that override the DAG's."),
            KeySpec.of("do_xcom_push", FLAG, "Whether the result is kept; true by default."),
            KeySpec.of("multiple_outputs", FLAG, "Also keeps each entry of the result under its own key."),
            KeySpec.of("is_setup", FLAG, "Marks a setup task."),
            KeySpec.of("is_teardown", FLAG, "Marks a teardown task, which runs if its setup succeeded."),
            KeySpec.of("on_failure_fail_dagrun", FLAG, "Whether a teardown's failure fails the run."),
            KeySpec.of("outlets", ANY, "The assets that a success updates."),
            KeySpec.of(
                    "variables_as_arguments", ANY, "A list of {variable, attribute}: variables that give arguments."),
            KeySpec.of("on_retry_callback", CALLBACK, "Called before a retry."),
            KeySpec.of("on_execute_callback", CALLBACK, "Called when a try starts."),
            KeySpec.of("on_skipped_callback", CALLBACK, "Called when the task skips itself."),
            KeySpec.of("email", TEXTS, "Who is told of failures and retries."),
            KeySpec.of("email_on_failure", FLAG, "True by default."),
            KeySpec.of("email_on_retry", FLAG, "True by default."),
            KeySpec.of("owner", TEXT, "Who looks after the task."),
            KeySpec.of("doc_md", TEXT, "Markdown for the console.", "doc", "doc_rst", "doc_json", "doc_yaml"),
            KeySpec.of(
                    "inlets",
                    PASSED_OVER,
                    "",
                    "task_display_name",
                    "ui_color",
                    "ui_fgcolor",
                    "provide_context",
                    "deferrable",
                    "start_from_trigger",
                    "end_from_trigger",
                    "ignore_first_depends_on_past",
                    "allow_nested_operators",
                    "logger_name"),
            KeySpec.of(
                    "queue",
                    UNSUPPORTED,
                    "all tasks share the workers, so limit them with a pool, or run heavy work with EcsRunTaskOperator or BatchOperator"),
            KeySpec.of(
                    "executor_config",
                    UNSUPPORTED,
                    "all workers are alike, so run work that needs its own image or size with EcsRunTaskOperator or BatchOperator",
                    "executor",
                    "resources"),
            KeySpec.of(
                    "run_as_user",
                    UNSUPPORTED,
                    "tasks run as the worker's user, so give this one its own connection or role"),
            KeySpec.of(
                    "pre_execute",
                    UNSUPPORTED,
                    "use on_execute_callback or on_success_callback, or a task of its own",
                    "post_execute"),
            KeySpec.of(
                    "wait_for_past_depends_before_skipping",
                    UNSUPPORTED,
                    "a skip never waits for the previous run, so remove it"));

    public static final Keys SENSOR = new Keys(
            KeySpec.of("poke_interval", DURATION, "The time between checks; 60 seconds by default."),
            KeySpec.of("timeout", DURATION, "How long to wait in all; 7 days by default."),
            KeySpec.of(
                    "mode",
                    TEXT,
                    "poke (the default) or reschedule. Under poke, execution_timeout covers the waits too."),
            KeySpec.of("soft_fail", FLAG, "Skips rather than fails on a timeout."),
            KeySpec.of("silent_fail", FLAG, "Takes an error in a check for 'not yet'."),
            KeySpec.of("never_fail", FLAG, "Skips on any error."),
            KeySpec.of("exponential_backoff", FLAG, "Lengthens the time between checks."),
            KeySpec.of("max_wait", DURATION, "The longest time between checks."));

    private final List<KeySpec> all;
    private final Map<String, KeySpec> bySpelling = new HashMap<>();

    private Keys(KeySpec... keys) {
        all = List.of(keys);
        for (KeySpec key : keys) {
            for (String spelling : key.spellings()) {
                bySpelling.put(spelling, key);
            }
        }
    }

    public List<KeySpec> all() {
        return all;
    }

    Set<String> spellings() {
        return bySpelling.keySet();
    }

    boolean has(String spelling) {
        return bySpelling.containsKey(spelling);
    }

    @Nullable
    KeySpec find(String spelling) {
        return bySpelling.get(spelling);
    }

    /** The one name for the spellings that replace each other. A callback's file goes with any of them. */
    String canonical(String spelling) {
        KeySpec key = bySpelling.get(spelling);
        boolean apart = key == null
                || key.shape() == PASSED_OVER
                || key.shape() == UNSUPPORTED
                || spelling.endsWith("_callback_file");
        return key == null || apart ? spelling : key.name();
    }
}
