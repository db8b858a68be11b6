package io.idlewind.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The cases that were recorded from Airflow, through the commands. Where a case has an {@code intended} entry, that wins. */
class ConformanceTest {
    private static final Path CORPUS =
            Path.of(System.getProperty("idlewind.root"), "tests/src/test/resources/conformance");

    @TempDir
    static Path scratch;

    @TestFactory
    Stream<DynamicTest> runs() throws IOException {
        try (Stream<Path> folders = Files.list(CORPUS.resolve("runs"))) {
            return folders.filter(folder -> Files.exists(folder.resolve("expected.json"))).sorted().toList().stream()
                    .map(folder -> dynamicTest(folder.getFileName().toString(), () -> checkRun(folder)));
        }
    }

    @TestFactory
    Stream<DynamicTest> templates() {
        Map<Object, List<JsonNode>> batches = new LinkedHashMap<>();
        for (JsonNode sample : read("templates.json")) {
            // One that prints its own task's id must have that id, and so a run to itself.
            boolean alone = sample.path("rendered")
                    .asText()
                    .contains(sample.at("/context/task_id").asText());
            batches.computeIfAbsent(alone ? sample : sample.at("/context/dag_id"), _ -> new ArrayList<>())
                    .add(sample);
        }
        return batches.values().stream().flatMap(batch -> {
            Supplier<JsonNode> tasks = Suppliers.memoize(() -> render(batch));
            return IntStream.range(0, batch.size())
                    .mapToObj(i -> dynamicTest(batch.get(i).get("template").toString(), () -> {
                        JsonNode wanted = intended(batch.get(i)).path("rendered");
                        JsonNode task = tasks.get().path(taskId(batch, i));
                        assertThat(task.path("state").asText())
                                .as("%s", task)
                                .isEqualTo(wanted.isTextual() ? "success" : "failed");
                        assertThat(task.at("/xcom/return_value").textValue()).isEqualTo(wanted.textValue());
                    }));
        });
    }

    @TestFactory
    Stream<DynamicTest> schedules() {
        return Streams.stream(read("schedules.json"))
                .map(sample -> dynamicTest(
                        sample.get("about").asText() + ", "
                                + sample.get("style").asText(),
                        () -> checkSchedule(sample)));
    }

    @TestFactory
    Stream<DynamicTest> invalid() {
        return read("invalid/expected.json").properties().stream()
                .map(sample -> dynamicTest(sample.getKey(), () -> {
                    boolean rejected =
                            intended(sample.getValue()).get("rejected").asBoolean();
                    Result result = call(
                            "validate",
                            Files.readString(CORPUS.resolve("invalid/" + sample.getKey() + ".yaml")),
                            Map.of(),
                            List.of());
                    result.expect(rejected ? 2 : 0);
                    if (rejected) {
                        assertThat(result.err()).containsPattern("dag\\.yaml:\\d+: ");
                    }
                }));
    }

    private static void checkRun(Path folder) throws IOException {
        ObjectNode wanted = (ObjectNode) read(folder.resolve("expected.json").toString());
        wanted.at("/intended/tasks")
                .properties()
                .forEach(task -> wanted.withObjectProperty("tasks").set(task.getKey(), task.getValue()));
        if (wanted.path("intended").has("run_state")) {
            wanted.set("run_state", wanted.at("/intended/run_state"));
        }
        Result result = run(Files.readString(folder.resolve("dag.yaml")), wanted);
        JsonNode got = result.expect(wanted.get("run_state").asText().equals("success") ? 0 : 1)
                .json();
        assertSameRun(got, wanted);
        assertThat(got.get("triggered_runs").size())
                .isEqualTo(wanted.path("triggered_runs").size());
        for (JsonNode child : wanted.path("triggered_runs")) {
            assertSameRun(
                    Streams.stream(got.get("triggered_runs"))
                            .filter(run -> run.get("dag_id").equals(child.get("dag_id"))
                                    && run.get("run_id").equals(child.get("run_id")))
                            .findFirst()
                            .orElseThrow(),
                    child);
        }
    }

    private static void assertSameRun(JsonNode got, JsonNode wanted) {
        assertThat(ids(got)).isEqualTo(ids(wanted));
        wanted.get("tasks")
                .properties()
                .forEach(task -> assertHas(got.get("tasks").get(task.getKey()), task.getValue(), task.getKey()));
        assertHas(
                got, wanted.<ObjectNode>deepCopy().retain("dag_id", "run_id", "logical_date", "run_state"), "the run");
    }

    private static void assertHas(JsonNode got, JsonNode wanted, String what) {
        wanted.properties()
                .forEach(field -> assertThat((Object) got.get(field.getKey()))
                        .as("%s of %s", field.getKey(), what)
                        .isEqualTo(field.getValue()));
    }

    private static Set<String> ids(JsonNode run) {
        return Streams.stream(run.get("tasks").fieldNames()).collect(Collectors.toSet());
    }

    /** Renders the cases of one recorded run side by side, one task each. */
    private static JsonNode render(List<JsonNode> batch) {
        ObjectNode inputs = batch.getFirst().get("context").deepCopy();
        for (String key : List.of("params", "conf", "variables", "xcom")) {
            batch.forEach(sample -> inputs.withObjectProperty(key)
                    .setAll((ObjectNode) sample.get("context").get(key)));
        }
        ObjectNode dag = object().putNull("schedule").set("params", inputs.get("params"));
        ObjectNode tasks = dag.putObject("tasks");
        inputs.get("xcom")
                .properties()
                .forEach(task -> python(tasks, task.getKey(), "push", "entries", task.getValue()));
        for (int i = 0; i < batch.size(); i++) {
            inputs.get("xcom")
                    .fieldNames()
                    .forEachRemaining(python(
                                    tasks,
                                    taskId(batch, i),
                                    "give",
                                    "value",
                                    batch.get(i).get("template"))
                            .putArray("dependencies")::add);
        }
        if (isScheduled(inputs)) {
            String zone = inputs.get("timezone").asText();
            String day = OffsetDateTime.parse(inputs.get("logical_date").asText())
                    .atZoneSameInstant(ZoneId.of(zone))
                    .toLocalDate()
                    .toString();
            dag.put("timezone", zone)
                    .put("start_date", day)
                    .put("end_date", day)
                    .put("catchup", true)
                    .set(
                            "schedule",
                            timetable("CronDataIntervalTimetable")
                                    .put("cron", "0 0 * * *")
                                    .put("timezone", zone));
        }
        return run(object().set(inputs.get("dag_id").asText(), dag).toPrettyString(), inputs)
                .json()
                .path("tasks");
    }

    private static String taskId(List<JsonNode> batch, int index) {
        return batch.size() == 1 ? batch.getFirst().at("/context/task_id").asText() : "t" + index;
    }

    private static ObjectNode python(ObjectNode tasks, String id, String function, String argument, JsonNode value) {
        return tasks.putObject(id)
                .put("operator", "PythonOperator")
                .put("python_callable", "callables." + function)
                .set("op_kwargs", object().set(argument, value));
    }

    private static void checkSchedule(JsonNode sample) {
        JsonNode schedule = sample.get("schedule");
        if (schedule instanceof ObjectNode delta) {
            schedule = object().put("__type__", "datetime.timedelta").setAll(delta);
        }
        String type = sample.get("timetable").asText();
        if (type.equals("CronDataIntervalTimetable")) {
            schedule = timetable(type)
                    .put("timezone", sample.get("timezone").asText())
                    .set("cron", schedule);
        } else if (type.equals("DeltaDataIntervalTimetable")) {
            schedule = timetable(type).set("delta", schedule);
        }
        ObjectNode dag = object().set("schedule", schedule);
        Stream.of("timezone", "start_date", "end_date", "catchup")
                .filter(sample::hasNonNull)
                .forEach(key -> dag.set(key, sample.get(key)));
        dag.putObject("tasks").putObject("only").put("operator", "EmptyOperator");

        JsonNode got = call(
                        "next",
                        object().set("timed", dag).toString(),
                        Map.of(),
                        List.of(
                                "--now",
                                sample.get("now").asText(),
                                "--count",
                                sample.get("count").asText(),
                                "--json"))
                .expect(0)
                .json();

        assertThat(got.size()).isEqualTo(sample.get("runs").size());
        IntStream.range(0, got.size())
                .forEach(i -> assertHas(got.get(i), sample.get("runs").get(i), "run " + i));
    }

    private static Result run(String dag, JsonNode inputs) {
        List<String> options =
                new ArrayList<>(List.of("--json", "--dag", inputs.get("dag_id").asText()));
        options.addAll(
                isScheduled(inputs)
                        ? List.of("--scheduled")
                        : List.of(
                                "--run-id",
                                inputs.get("run_id").asText(),
                                "--logical-date",
                                inputs.get("logical_date").asText(),
                                "--conf",
                                inputs.hasNonNull("conf") ? inputs.get("conf").toString() : "{}"));
        Map<String, String> environment = new HashMap<>(System.getenv());
        inputs.path("variables")
                .properties()
                .forEach(entry -> environment.put(
                        "AIRFLOW_VAR_" + entry.getKey().toUpperCase(Locale.ROOT),
                        entry.getValue().asText()));
        inputs.path("environment")
                .properties()
                .forEach(entry ->
                        environment.put(entry.getKey(), entry.getValue().asText()));
        return call("run", dag, environment, options);
    }

    private static Result call(String verb, String dag, Map<String, String> environment, List<String> options) {
        try {
            Path folder = Files.createTempDirectory(scratch, "dags");
            Files.copy(CORPUS.resolve("runs/callables.py"), folder.resolve("callables.py"));
            Path file = Files.writeString(folder.resolve("dag.yaml"), dag);
            return Result.of(
                    terminal -> new VirtualSession(terminal, environment),
                    "",
                    Stream.concat(Stream.of(verb, file.toString()), options.stream())
                            .toArray(String[]::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isScheduled(JsonNode inputs) {
        return inputs.get("run_id").asText().startsWith("scheduled__");
    }

    private static JsonNode intended(JsonNode sample) {
        return sample.has("intended") ? sample.get("intended") : sample;
    }

    private static ObjectNode timetable(String name) {
        return object().put("__type__", "airflow.timetables.interval." + name);
    }

    private static ObjectNode object() {
        return Json.VALUES.createObjectNode();
    }

    private static JsonNode read(String name) {
        try {
            return Json.VALUES.readTree(CORPUS.resolve(name).toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
