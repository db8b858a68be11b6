package io.idlewind.cli.console;

import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.engine.Engine;
import io.idlewind.engine.load.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The JSON API's routes, each with the arguments that it takes. docs/console.md describes them. */
final class Api {
    static final String PREFIX = "/api/";

    private record Route(String method, Function<Request, Reply> handler) {}

    private final Map<String, Route> routes = new HashMap<>();

    Api(Installation installation, Supplier<List<Problem>> problems, Executor threads) {
        Engine engine = installation.engine();
        Overview overview = new Overview(installation, problems, threads);
        DagPages dags = new DagPages(engine);
        RunPages runs = new RunPages(engine);
        Timings timings = new Timings(engine);
        TaskPages tasks = new TaskPages(engine);
        Outputs outputs = new Outputs(engine);
        Actions actions = new Actions(installation);

        get(
                "status",
                _ -> new Fields().with("options", installation.options()).with("metered", installation.isRemote()));
        get("dags", overview::home, "limit");
        get("map", overview::map, "around");
        get("dag", dags::dag, "dag");
        get("graph", dags::graph, "dag", "run", "open");
        get("source", dags::source, "dag", "run");
        get("versions", dags::versions, "dag");
        get("grid", new Grid(engine)::page, "dag", "until", "limit");
        get("run", runs::run, "dag", "run");
        get("timeline", timings::timeline, "dag", "run");
        get("durations", timings::durations, "dag", "task");
        get("task", tasks::task, "dag", "run", "task", "try");
        get("xcom", outputs::xcom, "dag", "run", "task", "try");
        get("log", outputs::log, "dag", "run", "task", "try", "from", "to");
        add("GET", "log.txt", request -> Reply.text(outputs.wholeLog(request)), "dag", "run", "task", "try");

        post("trigger", overview, actions::trigger, "run", "logical_date", "conf");
        post("clear", overview, actions::clear, "run", "tasks", "downstream", "upstream", "failed_only", "newest");
        post("mark", overview, actions::mark, "run", "tasks", "downstream", "upstream", "failed_only", "state");
        post("cancel", overview, actions::cancel, "run");
        post("backfill", overview, actions::backfill, "from", "to", "concurrency", "rerun", "conf");
        post("cancel-backfill", overview, actions::cancelBackfill, "backfill");
        post("pause", overview, actions::pause, "paused");
    }

    Function<Request, Reply> route(String method, String path) {
        Route route = routes.get(path);
        if (route == null) {
            throw new Refusal(404, "there is no such route; see docs/console.md");
        }
        if (!route.method().equals(method)) {
            throw new Refusal(405, path + " takes " + route.method());
        }
        return route.handler();
    }

    private void get(String name, Function<Request, Fields> handler, String... arguments) {
        add("GET", name, handler.andThen(Reply::json), arguments);
    }

    private void post(String name, Overview overview, Function<Request, Fields> action, String... arguments) {
        Function<Request, Reply> handler = request -> {
            Fields result = action.apply(request);
            overview.forget(request.text("dag"));
            return Reply.json(result.with("dry_run", request.flag("dry_run")));
        };
        add(
                "POST",
                name,
                handler,
                Stream.concat(Stream.of("dag", "dry_run"), Stream.of(arguments)).toArray(String[]::new));
    }

    private void add(String method, String name, Function<Request, Reply> handler, String... arguments) {
        routes.put(PREFIX + name, new Route(method, request -> handler.apply(request.allowing(List.of(arguments)))));
    }
}
