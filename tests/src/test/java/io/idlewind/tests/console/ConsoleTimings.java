package io.idlewind.tests.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.embedded.EmbeddedRuntime;
import io.idlewind.engine.Engine;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Selection;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Prints how long the console's largest views take in Chromium, up to the frame that shows them: from a click inside the
 * console, and from the start of a page load. It is no test, and runs only when it is named. Its store is kept in
 * {@code target}, for looking at.
 */
class ConsoleTimings {
    private static final int LOADS = 5;
    private static final String NOWHERE = "dag=none";
    private static final String UNTIL_DRAWN = """
            const [selector, address] = arguments;
            const began = address ? performance.now() : 0;
            if (address) {
              history.pushState(null, "", address);
              dispatchEvent(new PopStateEvent("popstate"));
            }
            return new Promise((done) => {
              const drawn = () => setTimeout(() => done(Math.round(performance.now() - began)));
              const look = () => requestAnimationFrame(document.querySelector(selector) ? drawn : look);
              look();
            });
            """;

    @Test
    void largeViews() throws Exception {
        Path folder = Path.of("target", "console-timings").toAbsolutePath();
        if (!Files.exists(folder.resolve("filled"))) {
            Bundles.remove(folder);
            fill(Files.createDirectories(folder));
            Files.createFile(folder.resolve("filled"));
        }
        try (Browser browser = new Browser();
                Served console = new Served(folder, Map.of(), "console")) {
            browser.open(
                    console.page(NOWHERE) + "#" + URI.create(console.address()).getFragment());
            time(browser, "home, 1,000 DAGs", console.page(""), ".dags .body .mark");
            time(browser, "grid, 100 runs by 500 tasks", console.page("dag=grid&runs=100"), ".cells .body .mark");
            time(browser, "graph, 2,000 tasks", console.page("dag=graph&view=graph"), ".box");
            time(browser, "log, 50 MB", console.page("dag=log&task=talk"), ".log div");
        }
    }

    private static void time(Browser browser, String view, String url, String selector) {
        List<Long> clicks = new ArrayList<>();
        List<Long> loads = new ArrayList<>();
        for (int load = 0; load < LOADS; load++) {
            browser.run(UNTIL_DRAWN, "[role=alert]", "/?" + NOWHERE);
            clicks.add((Long) browser.run(UNTIL_DRAWN, selector, url));
            browser.open(url);
            loads.add((Long) browser.run(UNTIL_DRAWN, selector, ""));
        }
        System.out.printf(
                "%-28s first click %5d ms; medians: click %5d ms, page load %5d ms%n",
                view, clicks.get(0), median(clicks), median(loads));
    }

    private static long median(List<Long> millis) {
        return millis.stream().sorted().toList().get(LOADS / 2);
    }

    /** Tasks are marked rather than run, which leaves the same run records in far less time. */
    private static void fill(Path folder) throws IOException, InterruptedException {
        StringBuilder yaml = new StringBuilder("""
                log:
                  tasks:
                    talk: {operator: BashOperator, bash_command: "seq 750000 | sed 's|.*|row & was copied from the shop to the lake, with nothing amiss|'"}
                """);
        yaml.append(layered("grid", 500, 10)).append(layered("graph", 2000, 40));
        IntStream.range(0, 997)
                .forEach(n -> yaml.append(layered("dag_" + n, 3, 1)).append("  tags: [team_" + n % 9 + "]\n"));
        Path file = Files.writeString(folder.resolve("dags.yaml"), yaml);

        try (EmbeddedRuntime runtime =
                new EmbeddedRuntime(folder.resolve("home"), System.getenv(), 2, warning -> fail(warning))) {
            Engine engine = runtime.engine();
            Random random = new Random(1);
            Deployment deployment =
                    Definitions.load(file, Map.of(), Instant.now()).deployment();
            for (Graph graph :
                    engine.deployer().deploy(deployment, Deployer.Mode.FROM_NOW).values()) {
                int runs =
                        Map.of("grid", 100, "log", 0).getOrDefault(graph.dag().id(), 12);
                for (int day = 0; day < runs; day++) {
                    Instant date = Instant.parse("2026-01-01T06:00:00Z").plus(Duration.ofDays(day));
                    RunKey run = engine.triggers()
                            .fire(new Trigger(graph.dag().id(), "day_" + day, date, Map.of()), "fill")
                            .run();
                    mark(engine, run, List.of(), TaskState.SUCCESS);
                    if (random.nextInt(12) == 0) {
                        mark(
                                engine,
                                run,
                                List.of("task_" + random.nextInt(graph.nodes().size())),
                                TaskState.FAILED);
                    }
                }
            }
            runtime.expect("log", "long");
            RunKey run = engine.triggers()
                    .fire(new Trigger("log", "long", null, Map.of()), "fill")
                    .run();
            assertThat(runtime.await(run, Duration.ofMinutes(5)).state()).isEqualTo(RunState.SUCCESS);
        }
    }

    private static void mark(Engine engine, RunKey run, List<String> tasks, TaskState state) {
        engine.supervisor().edit(run, new Edit.Mark(new Selection(tasks, !tasks.isEmpty(), false, false), state));
    }

    /** Each task depends on two in the layer before it. */
    private static String layered(String dagId, int tasks, int width) {
        StringBuilder yaml =
                new StringBuilder(dagId + ":\n  schedule: 0 6 * * *\n  start_date: 2026-01-01\n  tasks:\n");
        for (int task = 0; task < tasks; task++) {
            int above = task - width;
            Set<String> after = above < 0
                    ? Set.of()
                    : new TreeSet<>(List.of("task_" + above, "task_" + (above - above % width + (above + 1) % width)));
            yaml.append("    task_" + task + ": {operator: EmptyOperator, dependencies: " + after + "}\n");
        }
        return yaml.toString();
    }
}
