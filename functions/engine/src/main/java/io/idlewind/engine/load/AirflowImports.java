package io.idlewind.engine.load;

import io.idlewind.engine.load.bundle.PythonSource;
import java.util.Map;
import java.util.Set;

/** What a task's Python can import from Airflow when Airflow is not installed. */
final class AirflowImports {
    private static final Set<String> EXCEPTIONS = Set.of(
            "AirflowException",
            "AirflowSkipException",
            "AirflowFailException",
            "AirflowSensorTimeout",
            "AirflowTaskTimeout",
            "AirflowNotFoundException");
    private static final Set<String> SDK =
            Set.of("BaseHook", "Connection", "Context", "PokeReturnValue", "Variable", "get_current_context", "task");
    private static final Map<String, Set<String>> BY_MODULE = Map.ofEntries(
            Map.entry("airflow", Set.of("AirflowException")),
            Map.entry("airflow.decorators", Set.of("task")),
            Map.entry("airflow.exceptions", EXCEPTIONS),
            Map.entry("airflow.hooks.base", Set.of("BaseHook")),
            Map.entry("airflow.hooks.base_hook", Set.of("BaseHook")),
            Map.entry("airflow.models", Set.of("Connection", "Variable", "TaskInstance", "DagRun")),
            Map.entry("airflow.models.connection", Set.of("Connection")),
            Map.entry("airflow.models.dagrun", Set.of("DagRun")),
            Map.entry("airflow.models.taskinstance", Set.of("TaskInstance")),
            Map.entry("airflow.models.variable", Set.of("Variable")),
            Map.entry("airflow.operators.python", Set.of("get_current_context")),
            Map.entry("airflow.providers.standard.operators.python", Set.of("get_current_context")),
            Map.entry("airflow.sdk", SDK),
            Map.entry("airflow.sdk.bases.hook", Set.of("BaseHook")),
            Map.entry("airflow.sdk.bases.sensor", Set.of("PokeReturnValue")),
            Map.entry("airflow.sdk.definitions.connection", Set.of("Connection")),
            Map.entry("airflow.sdk.definitions.context", Set.of("Context", "get_current_context")),
            Map.entry("airflow.sdk.definitions.variable", Set.of("Variable")),
            Map.entry("airflow.sdk.exceptions", EXCEPTIONS),
            Map.entry("airflow.sdk.log", Set.of("mask_secret")),
            Map.entry("airflow.sensors.base", Set.of("PokeReturnValue")),
            Map.entry("airflow.utils.state", Set.of("DagRunState", "State", "TaskInstanceState")),
            Map.entry("airflow.utils.context", Set.of("Context")),
            Map.entry("airflow.utils.log.secrets_masker", Set.of("mask_secret")));

    private AirflowImports() {}

    static boolean resolves(PythonSource.Import imported) {
        String name = imported.name();
        String asPackage = (name == null || name.equals("*") ? imported.module() : imported.dotted()) + ".";
        return (name != null
                        && BY_MODULE.getOrDefault(imported.module(), Set.of()).contains(name))
                || BY_MODULE.keySet().stream().anyMatch(module -> (module + ".").startsWith(asPackage));
    }

    static String alternative(String dotted) {
        if (SDK.contains(Typed.lastPart(dotted))) {
            return "import it from airflow.sdk";
        }
        if (dotted.contains("exceptions")) {
            return "raise AirflowException, or one of your own";
        }
        if (dotted.contains("hooks") || dotted.endsWith("Hook")) {
            return "use the service's own client with BaseHook.get_connection, or an operator";
        }
        return "remove it: the YAML defines DAGs and tasks, and a callable gets Variable, Connection, BaseHook, get_current_context and the exceptions";
    }
}
