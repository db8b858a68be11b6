package io.idlewind.cli.command;

import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.diagram.Diagram;
import io.idlewind.cli.diagram.Diagrams;
import io.idlewind.cli.diagram.Lanes;
import io.idlewind.cli.diagram.Mermaid;
import io.idlewind.cli.diagram.Svg;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.graph.Node;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Draw a DAG's tasks and their dependencies.",
        footer = {
            "%nExamples:",
            "  idlewind graph dags/etl.yaml",
            "  idlewind graph dags/ --dag etl --format mermaid",
            "  idlewind graph dags/etl.yaml --format svg > etl.svg"
        })
final class GraphCommand extends Action {
    enum Format {
        TEXT,
        MERMAID,
        SVG
    }

    @Mixin
    DagFileArguments source = new DagFileArguments();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), mermaid or svg.")
    Format format = Format.TEXT;

    @Override
    protected int run(Session session) {
        DagDefinition dag =
                Definitions.choose(Definitions.load(source.path, session.environment(), session.now()), source.dagId);
        Graph graph = new Graph(Graphs.hashOf(dag), dag);
        Fields result = new Fields().with("dag_id", dag.id());
        if (format == Format.TEXT) {
            return list(
                    session.terminal(),
                    result.with(
                            "tasks",
                            graph.nodes().stream().map(GraphCommand::task).toList()),
                    table(graph));
        }
        Diagram diagram = Diagrams.ofTasks(graph, _ -> true);
        String text = format == Format.SVG ? Svg.of(diagram) : Mermaid.of(diagram);
        return answer(session.terminal(), result.with(format.name().toLowerCase(Locale.ROOT), text), text);
    }

    private static Fields task(Node node) {
        return new Fields()
                .with("task_id", node.id())
                .with("operator", node.task().call().operator())
                .with("group", node.task().group())
                .with("mapped", node.isMapped())
                .with("upstream", node.task().upstream());
    }

    private static Columns table(Graph graph) {
        Optional<List<String>> lanes = Lanes.of(graph);
        Columns table =
                lanes.isPresent() ? new Columns("", "TASK", "OPERATOR") : new Columns("TASK", "OPERATOR", "AFTER");
        for (Node node : graph.nodes()) {
            String name = node.id() + (node.isMapped() ? " [ ]" : "");
            String operator = Diagrams.operatorOf(node.task());
            if (lanes.isPresent()) {
                table.add(lanes.get().get(node.index()), name, operator);
            } else {
                table.add(name, operator, String.join(", ", node.task().upstream()));
            }
        }
        return table;
    }
}
