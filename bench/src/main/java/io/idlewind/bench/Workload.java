package io.idlewind.bench;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A DAG of a given shape and size, and how many runs of it make one sample. */
record Workload(String name, Shape shape, int size, int runs) {
    private static final Pattern NAME = Pattern.compile("(chain|fanout|map|join|many-runs)-([1-9]\\d{0,5})");

    enum Shape {
        CHAIN,
        /** One task, then all the others side by side, then one. */
        FANOUT,
        /** The same with one mapped task in the middle. */
        MAP,
        /** Two layers, with every task of the second below every task of the first. */
        JOIN
    }

    static Workload named(String name) {
        if (name.equals("latency")) {
            return new Workload(name, Shape.CHAIN, 1, 1);
        }
        Matcher parts = NAME.matcher(name.equals("many-runs") ? "many-runs-200" : name);
        if (!parts.matches()) {
            throw new BadInput("unknown workload '" + name
                    + "'; use chain-N fanout-N map-N join-N many-runs[-N] latency cold-start idle-memory");
        }
        int size = Integer.parseInt(parts.group(2));
        return parts.group(1).equals("many-runs")
                ? new Workload(parts.group(), Shape.CHAIN, 5, size)
                : new Workload(name, Shape.valueOf(parts.group(1).toUpperCase(Locale.ROOT)), size, 1);
    }

    String dagId() {
        return shape.name().toLowerCase(Locale.ROOT) + "_" + size;
    }

    int tasks() {
        return runs
                * switch (shape) {
                    case CHAIN -> size;
                    case FANOUT, MAP -> size + 2;
                    case JOIN -> 2 * size;
                };
    }

    /** Writes the DAG into a folder of its own, and returns its file. */
    Path write(Path parent, Body body) throws IOException {
        Path folder = Files.createDirectories(parent.resolve(dagId()));
        Files.writeString(folder.resolve("bodies.py"), "def noop():\n    pass\n");
        String tasks = taskLines(body).collect(Collectors.joining());
        return Files.writeString(folder.resolve("dag.yaml"), dagId() + ":\n  max_active_runs: -1\n  tasks:\n" + tasks);
    }

    Deployment load(Path parent, Body body) throws IOException {
        Loaded loaded = new DagLoader(Map.of(), Instant.now()).load(write(parent, body));
        if (loaded.hasErrors()) {
            throw new BadInput(String.join("\n", loaded.report()));
        }
        return loaded.deployment();
    }

    private Stream<String> taskLines(Body body) {
        String task = body.yaml();
        String all = String.join(", ", each(i -> "t" + i).toList());
        return switch (shape) {
            case CHAIN -> each(i -> line("t" + i, task, i == 0 ? "" : "t" + (i - 1)));
            case FANOUT ->
                Stream.concat(
                        Stream.of(line("root", task, ""), line("join", task, all)),
                        each(i -> line("t" + i, task, "root")));
            case JOIN -> Stream.concat(each(i -> line("t" + i, task, "")), each(i -> line("u" + i, task, all)));
            case MAP ->
                Stream.of(
                        line("root", "operator: Count, size: " + size, ""),
                        line("each", "operator: Each, expand: {item: root.output}", "root"),
                        line("join", task, "each"));
        };
    }

    private Stream<String> each(IntFunction<String> line) {
        return IntStream.range(0, size).mapToObj(line);
    }

    private static String line(String id, String task, String upstream) {
        return "    " + id + ": {" + task + ", dependencies: [" + upstream + "]}\n";
    }
}
