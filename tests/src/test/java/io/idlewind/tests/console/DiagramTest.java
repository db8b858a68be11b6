package io.idlewind.tests.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.diagram.Diagram;
import io.idlewind.cli.diagram.Diagram.Box;
import io.idlewind.cli.diagram.Diagram.Kind;
import io.idlewind.cli.diagram.Diagram.Link;
import io.idlewind.cli.diagram.Diagrams;
import io.idlewind.cli.diagram.Lanes;
import io.idlewind.cli.diagram.Layout;
import io.idlewind.cli.diagram.Layout.Place;
import io.idlewind.cli.diagram.Mermaid;
import io.idlewind.cli.diagram.Svg;
import io.idlewind.engine.graph.Graph;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagramTest {
    private static final String DAG = """
            shop:
              tasks:
                begin: {operator: EmptyOperator}
                audit: {operator: EmptyOperator, dependencies: [begin]}
                end: {operator: EmptyOperator, dependencies: [audit, load]}
              task_groups:
                load:
                  dependencies: [begin]
                  tasks:
                    a: {operator: EmptyOperator}
                    b: {operator: BashOperator, expand: {bash_command: [x, y]}}
            """;

    /** The sizes lie on both sides of where one layout gives way to the other. */
    @Property(tries = 25, seed = "7")
    void boxesStayInsideTheirGroupsAndClearOfEachOther(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int size) {
        Random random = new Random(seed);
        List<Box> boxes =
                new ArrayList<>(List.of(box("outer", Kind.OPEN_GROUP, null), box("inner", Kind.OPEN_GROUP, "outer")));
        Set<Link> links = new LinkedHashSet<>();
        for (int task = 0; task < size; task++) {
            boxes.add(box(
                    "t" + task,
                    Kind.TASK,
                    task == 0 ? "inner" : Arrays.asList(null, "outer", "inner").get(random.nextInt(3))));
            if (task > 0) {
                links.add(new Link("t" + random.nextInt(task), "t" + task));
            }
        }
        Layout layout = Layout.of(new Diagram(boxes, List.copyOf(links)));

        assertThat(layout.paths().keySet()).isEqualTo(links);
        assertThat(layout.paths().values()).allMatch(path -> path.matches("M[-\\d LQC]+"));
        for (Box box : boxes) {
            Place own = layout.place(box.key());
            Place around = box.parent() == null
                    ? new Place(0, 0, layout.width(), layout.height())
                    : layout.place(box.parent());
            assertThat(overlap(own, around)).isEqualTo((long) own.width() * own.height());
            assertThat(boxes)
                    .noneMatch(other -> !other.equals(box)
                            && Objects.equals(other.parent(), box.parent())
                            && overlap(own, layout.place(other.key())) > 0);
        }
    }

    @Test
    void aFoldedGroupTakesOverItsTasksArrows(@TempDir Path folder) throws IOException {
        assertThat(Diagrams.ofTasks(graph(folder), _ -> false).links())
                .containsExactlyInAnyOrder(
                        new Link("task:begin", "task:audit"),
                        new Link("task:begin", "group:load"),
                        new Link("task:audit", "task:end"),
                        new Link("group:load", "task:end"));
    }

    @Test
    void theBranchesOfALargeTreeDoNotCross() {
        List<Box> boxes = IntStream.range(0, 400)
                .mapToObj(n -> box("n" + n, Kind.DAG, null))
                .toList();
        List<Link> links = IntStream.range(1, 400)
                .mapToObj(n -> new Link("n" + (n - 1) / 3, "n" + n))
                .toList();

        Layout layout = Layout.of(new Diagram(boxes, links));

        for (int n = 0; 3 * n + 1 < 400; n++) {
            assertThat(layout.place("n" + (3 * n + 1)).y())
                    .isEqualTo(layout.place("n" + n).y());
        }
    }

    @Test
    void aLargeLatticeStaysAsTallAsItsColumns() {
        List<Box> boxes = IntStream.range(0, 400)
                .mapToObj(n -> box("n" + n, Kind.TASK, null))
                .toList();
        List<Link> links = IntStream.range(20, 400)
                .boxed()
                .flatMap(n -> Stream.of(n / 20 * 20 - 20, n - 20).map(above -> new Link("n" + above, "n" + n)))
                .distinct()
                .toList();

        Layout layout = Layout.of(new Diagram(boxes, links));

        assertThat(boxes.stream().map(box -> layout.place(box.key()).y()).distinct())
                .hasSize(20);
    }

    @Test
    void whatIsAroundABoxLeavesOutItsSiblings(@TempDir Path folder) throws IOException {
        Diagram around = Diagrams.ofTasks(graph(folder), _ -> false).around("task:audit");

        assertThat(around.boxes()).extracting(Box::id).containsExactly("begin", "audit", "end");
        assertThat(around.links())
                .containsExactly(new Link("task:begin", "task:audit"), new Link("task:audit", "task:end"));
    }

    @Test
    void drawsLanesAndMermaid(@TempDir Path folder) throws IOException {
        Graph graph = graph(folder);
        assertThat(Lanes.of(graph).orElseThrow()).containsExactly("●", "├─●", "├─│─●", "● │ │", "●─┴─╯");
        assertThat(Mermaid.of(Diagrams.ofTasks(graph, _ -> true))).startsWith("""
                flowchart LR
                  n0["begin"]
                  n1["audit"]
                  subgraph n2["load"]
                    n3["a"]
                    n4["b #91; #93;"]
                  end
                  n5["end"]
                  n0 --> n1
                """);
    }

    @Test
    void markupStaysText() throws Exception {
        String markup = "\"]<script>&";
        Diagram diagram = new Diagram(List.of(box(markup, Kind.ASSET, null)), List.of());
        assertThat(Mermaid.of(diagram)).endsWith("n0[\"#34;#93;#60;script#62;#38;\"]");
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream(Svg.of(diagram).getBytes(UTF_8)))
                        .getElementsByTagName("text")
                        .item(0)
                        .getTextContent())
                .isEqualTo(markup);
    }

    private static Graph graph(Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("dag.yaml"), DAG);
        return new Graph("hash", Definitions.choose(Definitions.load(file, Map.of(), Instant.EPOCH), null));
    }

    private static Box box(String id, Kind kind, String parent) {
        return new Box(id, kind, id, id, "", parent);
    }

    private static long overlap(Place one, Place other) {
        int across = Math.min(one.x() + one.width(), other.x() + other.width()) - Math.max(one.x(), other.x());
        int down = Math.min(one.y() + one.height(), other.y() + other.height()) - Math.max(one.y(), other.y());
        return (long) Math.max(0, across) * Math.max(0, down);
    }
}
