package io.idlewind.engine.load;

import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Param;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.tree.Budget;
import io.idlewind.engine.load.tree.Node;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles one DAG. It carries on past faults to find them all, so its result counts only if none was noted. */
final class DagCompiler {
    private static final String ARGS = "default_args";
    private static final int DEFAULT_ACTIVE_RUNS = 16;

    private final DagFinder.Found source;
    private final Workspace workspace;
    private final Problems problems;
    private final Settings settings;
    private final String folder;
    private final FunctionReader functions;

    DagCompiler(DagFinder.Found source, Workspace workspace, Problems problems) {
        this.source = source;
        this.workspace = workspace;
        this.problems = problems;
        settings = new Settings(source.body(), Keys.DAG, source.body().map(), Map.of(), problems);
        folder = DagFolder.folderOf(source.path());
        functions = new FunctionReader(workspace, folder);
    }

    DagDefinition compile(DagDefinition.Origin origin) {
        problems.check(() -> Outline.requireId("DAG", source.id(), source.body()));
        settings.checkKeys("a DAG");
        Map<String, Node> defaultArgs =
                new LinkedHashMap<>(settings.read(ARGS, Node::map).orElse(Map.of()));
        settings.read("owner", node -> node).ifPresent(owner -> defaultArgs.putIfAbsent("owner", owner));
        // Dates in default_args are in the DAG's zone, unless a zone stands beside them.
        Window window = new Window(
                        settings.read("timezone", DateReader::zone).orElse(ZoneId.of("UTC")), workspace.now())
                .within(new Settings(source.body(), Keys.TASK, Map.of(), defaultArgs, problems))
                .within(settings);
        AssetReader assets = new AssetReader(workspace, folder);
        Schedule schedule =
                new ScheduleReader(assets, window.zone()).read(settings, window.start(), window.end(), problems);
        checkZone(schedule, source.body().with(defaultArgs));
        Map<String, Param> params = params(defaultArgs, schedule);
        DagDefinition.Templating templating = templating();

        List<String> searched = Stream.concat(Stream.of(folder), templating.searchPath().stream())
                .toList();
        DagScope scope = new DagScope(
                workspace,
                new Outline(source.body(), problems),
                functions,
                new TemplateChecks(workspace.folder(), searched, problems),
                assets,
                new Budget(),
                problems);
        if (scope.outline().tasks.isEmpty()) {
            problems.error(
                    source.body(),
                    "a DAG has no tasks; add some under tasks:, or start the key with a dot if it only holds anchors");
        }
        boolean failFast = settings.flag("fail_fast", false);
        Callbacks callbacks = new Callbacks(scope);
        TasksCompiler members = new TasksCompiler(scope, defaultArgs);
        List<TaskDefinition> tasks = members.tasks(window, callbacks, failFast);
        Duration deadline = settings.duration("deadline").orElse(null);
        DagDefinition dag = new DagDefinition(
                source.id(),
                origin,
                display(),
                schedule,
                params,
                tasks,
                members.groups(),
                limit("max_active_runs", DEFAULT_ACTIVE_RUNS),
                limit("max_active_tasks", -1),
                settings.timeout("dagrun_timeout").orElse(null),
                deadline,
                failFast,
                settings.flag("is_paused_upon_creation", false),
                templating,
                callbacks.ofDag(settings, deadline != null, tasks.stream().anyMatch(task -> task.sla() != null)));
        scope.templates().readTemplates();
        functions.checkImports(problems);
        return dag;
    }

    /** In a Python DAG, cron takes its zone from the start date. In dag-factory, and here, it does not. */
    private void checkZone(Schedule schedule, Node defaultArgs) {
        Node start = settings.get("start_date").isNull() ? defaultArgs.get("start_date") : settings.get("start_date");
        if (schedule.timing() instanceof Schedule.Cron
                && settings.get("timezone").isNull()
                && !defaultArgs.has("timezone")
                && problems.errors() == 0
                && DateReader.typed(start) instanceof ZonedDateTime zoned
                && !zoned.getZone().normalized().equals(schedule.zone().normalized())) {
            problems.warn(
                    start,
                    "the schedule fires in " + schedule.zone() + ", not in the zone of start_date; set timezone: "
                            + zoned.getZone() + " if that is meant");
        }
    }

    private @Nullable Integer limit(String key, int otherwise) {
        int limit = settings.whole(key, -1).orElse(otherwise);
        if (limit == 0) {
            problems.error(settings.get(key), key + " is 0, so nothing could run; give 1 or more, or -1 for no limit");
        }
        return limit < 0 ? null : limit;
    }

    private Map<String, Param> params(Map<String, Node> defaultArgs, Schedule schedule) {
        Map<String, Param> params = ParamReader.read(settings.get("params"), problems);
        params.putAll(ParamReader.read(source.body().with(defaultArgs).get("params"), problems));
        params.forEach((name, param) -> {
            if (param.required() && (schedule.timing() != null || schedule.assets() != null)) {
                problems.error(
                        settings.get("params").get(name),
                        "param " + name + " has no default, and a scheduled run has no conf; give it one");
            }
        });
        return params;
    }

    private DagDefinition.Templating templating() {
        List<String> searchPath = new ArrayList<>();
        for (Node path : settings.get("template_searchpath").list()) {
            problems.check(() -> searchPath.add(workspace
                    .folder()
                    .locateFolder(folder, path.text())
                    .or(() -> path.text().matches(".*/dags/?") ? Optional.of("") : Optional.empty())
                    .orElseThrow(() -> path.fault("the folder " + path.text()
                            + " is not in the DAG's folder; put it there, so that runs keep their templates"))));
        }
        settings.get("user_defined_macros").forEachText(this::checkMacro);
        return new DagDefinition.Templating(
                settings.flag("render_template_as_native_obj", false),
                searchPath,
                settings.read("user_defined_macros", macros -> PlainValues.untypedMap(macros.map()))
                        .orElse(Map.of()));
    }

    /** dag-factory imports a macro that is text. */
    private void checkMacro(Node macro) {
        String text = macro.text();
        if (!text.matches("[A-Za-z_]\\w*\\.[\\w.]*\\w")) {
            return;
        }
        String advice = "; macros are constants here, so call a function in a Python task and pull its result";
        if (functions.isInBundle(text)) {
            problems.error(macro, "a macro names Python code" + advice);
        } else {
            problems.warn(macro, "the macro " + macro.key() + " is taken as text" + advice);
        }
    }

    private DagDefinition.Display display() {
        Optional<String> doc = settings.read(
                "doc_md_file_path",
                file -> workspace
                        .folder()
                        .locate(folder, file.text())
                        .map(workspace.folder()::text)
                        .orElseGet(() -> {
                            problems.warn(
                                    file,
                                    "the file " + file.text()
                                            + " is not in the DAG's folder; put it there to see it in the console");
                            return "";
                        }));
        return new DagDefinition.Display(
                settings.text("dag_display_name").orElse(null),
                settings.text("description").orElse(null),
                doc.filter(text -> !text.isEmpty())
                        .or(() -> settings.text("doc_md"))
                        .orElse(null),
                settings.read("tags", Node::texts).orElse(List.of()).stream()
                        .distinct()
                        .toList());
    }
}
