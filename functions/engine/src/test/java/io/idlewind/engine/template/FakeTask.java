package io.idlewind.engine.template;

import io.idlewind.api.Alert;
import io.idlewind.api.Connection;
import io.idlewind.api.DagInfo;
import io.idlewind.api.RunInfo;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskInfo;
import io.idlewind.api.XCom;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A task of a daily DAG, with whatever conf, params, variables and XComs a test puts in. */
final class FakeTask {
    final Map<String, Object> params = new LinkedHashMap<>();
    final Map<String, Object> conf = new LinkedHashMap<>();
    final Map<String, Object> names = new HashMap<>();
    final Set<String> dataParams = new HashSet<>();
    final Map<String, String> variables = new HashMap<>();
    final Map<String, String> files = new HashMap<>();
    final Map<String, Object> pushed = new HashMap<>();
    Function<XCom.Query, Object> xcom = XCom.Query::fallback;
    String dagId = "etl";
    String taskId = "load";
    String runId = "run-1";
    RunType type = RunType.SCHEDULED;
    ZoneId zone = ZoneId.of("Asia/Seoul");
    Slot slot = Slot.at(Instant.parse("2024-03-15T06:30:45Z"));
    Alert alert;

    String render(String template) {
        return templates().render(template).text();
    }

    Templates templates() {
        return new Templates(
                context(),
                new Templates.Settings(names, dataParams, name -> Optional.ofNullable(files.get(name)), Map.of()));
    }

    private TaskContext context() {
        Map<String, Object> merged = new LinkedHashMap<>(params);
        merged.putAll(conf);
        return fake(TaskContext.class, (method, args) -> switch (method) {
            case "dag" -> dag();
            case "run" -> new RunInfo(dagId, runId, type, slot, slot.runAfter(), conf);
            case "task" ->
                new TaskInfo(
                        taskId, "BashOperator", "data", 2, List.of("extract"), List.of(), -1, 1, 2, 3, slot.runAfter());
            case "params" -> merged;
            case "now" -> Instant.parse("2027-01-02T03:04:05Z");
            case "xcom" ->
                fake(
                        XCom.class,
                        (call, given) -> call.equals("push")
                                ? pushed.put((String) given[0], given[1])
                                : xcom.apply((XCom.Query) given[0]));
            case "command" -> "idlewind " + String.join(" ", (String[]) args[0]);
            case "variable" -> Optional.ofNullable(variables.get((String) args[0]));
            case "findConnection" -> connection((String) args[0]);
            case "connection" ->
                connection((String) args[0]).orElseThrow(() -> new TaskFailure("there is no connection"));
            case "alert" -> Optional.ofNullable(alert);
            default -> throw new UnsupportedOperationException(method);
        });
    }

    private static Optional<Connection> connection(String id) {
        return Optional.of(new Connection(
                        "db", "postgres", "primary", 5432, null, "app", "pw", Map.of("sslmode", "require")))
                .filter(db -> db.id().equals(id));
    }

    private DagInfo dag() {
        return fake(DagInfo.class, (method, args) -> switch (method) {
            case "id" -> dagId;
            case "timezone" -> zone;
            case "folder", "bundleRoot" -> Path.of("/dags");
            case "slotBefore" -> Optional.of(Slot.at(((Instant) args[0]).minus(Duration.ofDays(1))));
            case "slotAfter" -> Optional.empty();
            default -> throw new UnsupportedOperationException(method);
        });
    }

    private static <T> T fake(Class<T> type, BiFunction<String, Object[], Object> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, args) -> answer.apply(method.getName(), args)));
    }
}
