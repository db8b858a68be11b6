package io.idlewind.tests.console;

import io.idlewind.api.TaskState;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.embedded.EmbeddedRuntime;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Selection;
import java.io.IOException;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;

/** A folder of 1,000 DAGs that assets tie together, and a home with their runs, for the console's largest views. */
final class LargeStore {
    private static final int SMALL_DAGS = 997;
    private static final int DAGS_IN_TEAM = 20;
    private static final String DAILY = "schedule: 0 6 * * *\n  start_date: 2026-01-01";
    private static final String LONG_LOG = """
            log:
              tasks:
                talk: {operator: BashOperator, bash_command: "seq 750000 | sed 's|.*|row & was copied from the shop to the lake, with nothing amiss|'"}
            """;

    private LargeStore() {}

    /** Most tasks are marked rather than run, which leaves the same run records in far less time. */
    static void fill(Path folder) throws IOException, InterruptedException {
        Path dags = Files.createDirectory(folder.resolve("dags"));
        Files.writeString(dags.resolve("log.yaml"), LONG_LOG);
        Files.writeString(dags.resolve("grid.yaml"), layered("grid", 500, 10));
        Files.writeString(dags.resolve("graph.yaml"), layered("graph", 2000, 40));
        Files.writeString(
                dags.resolve("teams.yaml"),
                IntStream.range(0, SMALL_DAGS).mapToObj(LargeStore::small).collect(Collectors.joining()));
        Deployment deployment = Definitions.load(dags, Map.of(), Instant.now()).deployment();
        try (EmbeddedRuntime runtime = new EmbeddedRuntime(
                folder.resolve("home"), System.getenv(), EmbeddedRuntime.DEFAULT_WORKERS, Assertions::fail)) {
            Random random = new Random(1);
            runtime.engine()
                    .deployer()
                    .deploy(deployment, Deployer.Mode.FROM_NOW)
                    .values()
                    .forEach(graph -> markHistory(runtime.engine(), graph, random));
            for (String dagId : List.of("log", "graph")) {
                runtime.expect(dagId, "real");
                runtime.await(runtime.engine()
                        .triggers()
                        .fire(new Trigger(dagId, "real", null, Map.of()), "fill")
                        .run());
            }
        }
    }

    private static void markHistory(Engine engine, Graph graph, Random random) {
        String dagId = graph.dag().id();
        for (int day = 0; day < Map.of("grid", 100, "log", 0).getOrDefault(dagId, 12); day++) {
            Instant date = Instant.parse("2026-01-01T06:00:00Z").plus(Duration.ofDays(day));
            RunKey run = engine.triggers()
                    .fire(new Trigger(dagId, "day_" + day, date, Map.of()), "fill")
                    .run();
            mark(engine, run, List.of(), TaskState.SUCCESS);
            if (random.nextInt(12) == 0) {
                mark(engine, run, List.of("task_" + random.nextInt(graph.nodes().size())), TaskState.FAILED);
            }
        }
    }

    private static void mark(Engine engine, RunKey run, List<String> tasks, TaskState state) {
        engine.supervisor().edit(run, new Edit.Mark(new Selection(tasks, !tasks.isEmpty(), false, false), state));
    }

    /** A team's DAGs form a tree of tables, and every seventh also reads one of the team before. */
    private static String small(int number) {
        int place = number % DAGS_IN_TEAM;
        List<String> reads = new ArrayList<>(List.of(table(number - place + (place - 1) / 3)));
        if (number % 7 == 0 && number > DAGS_IN_TEAM) {
            reads.add(table(number - place - DAGS_IN_TEAM));
        }
        return """
                dag_%d:
                  %s
                  tags: [team_%d]
                  tasks:
                    task_0: {operator: EmptyOperator}
                    task_1: {operator: EmptyOperator, dependencies: [task_0]}
                    task_2: {operator: EmptyOperator, dependencies: [task_1], outlets: [%s]}
                """.formatted(number, place == 0 ? DAILY : "schedule: " + reads, number / DAGS_IN_TEAM, table(number));
    }

    private static String table(int number) {
        return "'s3://lake/table_" + number + "'";
    }

    /** Each task depends on two in the layer before it. */
    private static String layered(String dagId, int tasks, int width) {
        StringBuilder yaml = new StringBuilder(dagId + ":\n  " + DAILY + "\n  tasks:\n");
        for (int task = 0; task < tasks; task++) {
            int above = task - width;
            Set<String> after = above < 0
                    ? Set.of()
                    : new TreeSet<>(List.of("task_" + above, "task_" + (above - above % width + (above + 1) % width)));
            yaml.append("    task_%d: {operator: BashOperator, bash_command: sleep 0.%02d, dependencies: %s}\n"
                    .formatted(task, task * 7 % 30, after));
        }
        return yaml.toString();
    }
}
