package io.idlewind.operators.process;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.idlewind.api.SensitiveNames;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Times;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The variables that a child starts with. */
public final class Environment {
    private static final String CONNECTION = "AIRFLOW_CONN_";
    /** What a name such as TOKENIZERS_PARALLELISM holds. Masking it would only garble the log. */
    private static final Pattern SWITCH = Pattern.compile("(?i)true|false|");

    private static final Map<String, String> INHERITED_SECRETS =
            Map.copyOf(Maps.filterKeys(System.getenv(), Environment::isSecret));

    private Environment() {}

    /**
     * The given variables and those that describe the task. The secrets among them are masked in its log.
     *
     * @param inherits whether the child gets the worker's own variables too, whose secrets are then masked as well
     */
    public static Map<String, String> of(TaskContext task, Map<String, String> given, boolean inherits) {
        if (inherits) {
            INHERITED_SECRETS.forEach((name, value) -> maskInherited(task, name, value));
        }
        Map<String, String> variables = new LinkedHashMap<>(given);
        variables.putAll(describing(task));
        variables.forEach((name, value) -> {
            mask(task, name, value);
            if (name.isEmpty() || name.contains("=") || (name + value).contains("\0")) {
                throw new TaskFailure("the variable '" + name
                        + "' cannot be set: a name cannot be empty or hold '=', and nothing can hold a NUL character");
            }
        });
        return variables;
    }

    private static Map<String, String> describing(TaskContext task) {
        String logicalDate = Times.format(task.run().logicalDate());
        return Map.of(
                "AIRFLOW_CTX_DAG_ID", task.run().dagId(),
                "AIRFLOW_CTX_DAG_OWNER", task.task().owner(),
                "AIRFLOW_CTX_DAG_RUN_ID", task.run().runId(),
                "AIRFLOW_CTX_TASK_ID", task.task().id(),
                "AIRFLOW_CTX_TRY_NUMBER", String.valueOf(task.task().tryNumber()),
                "AIRFLOW_CTX_LOGICAL_DATE", logicalDate,
                "AIRFLOW_CTX_EXECUTION_DATE", logicalDate);
    }

    private static void maskInherited(TaskContext task, String name, String value) {
        mask(task, name, value);
        if (name.startsWith(CONNECTION)) {
            try {
                // Reading a connection masks its password and sensitive extras, which a script may print alone.
                task.findConnection(name.substring(CONNECTION.length()).toLowerCase(Locale.ROOT));
            } catch (RuntimeException _) {
                // It is masked whole, and only a task that uses it should fail.
            }
        }
    }

    /** A stack's IDLEWIND_SECRETS_PREFIX and _BACKEND only say where the secrets are. */
    private static boolean isSecret(String name) {
        return name.startsWith(CONNECTION) || (SensitiveNames.includes(name) && !name.startsWith("IDLEWIND_SECRETS_"));
    }

    private static void mask(TaskContext task, String name, String value) {
        if (isSecret(name)) {
            // The child gets inherited bytes that the JVM could not decode, so what lies between them is masked.
            for (String part : Splitter.on('\uFFFD').split(value)) {
                if (!SWITCH.matcher(part).matches()) {
                    task.log().mask(part);
                }
            }
        }
    }
}
