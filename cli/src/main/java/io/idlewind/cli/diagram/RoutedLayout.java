package io.idlewind.cli.diagram;

import io.idlewind.cli.diagram.Diagram.Box;
import io.idlewind.cli.diagram.Diagram.Link;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.math.KVectorChain;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.HierarchyHandling;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays a diagram out with ELK, which keeps crossings few and leads arrows around the boxes. */
final class RoutedLayout {
    private static final double CORNER = 8;

    private RoutedLayout() {}

    /** One at a time, since ELK's registries are not safe for threads. */
    static synchronized Layout of(Diagram diagram) {
        ElkNode root = spaced(ElkGraphUtil.createGraph());
        root.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
        root.setProperty(CoreOptions.DIRECTION, Direction.RIGHT);
        if (diagram.boxes().stream().anyMatch(box -> box.parent() != null)) {
            root.setProperty(CoreOptions.HIERARCHY_HANDLING, HierarchyHandling.INCLUDE_CHILDREN);
        }

        Map<String, ElkNode> nodes = new HashMap<>();
        for (Box box : diagram.boxes()) {
            ElkNode node = ElkGraphUtil.createNode(nodes.getOrDefault(box.parent(), root));
            node.setDimensions(box.width(), Box.HEIGHT);
            if (box.kind() == Diagram.Kind.OPEN_GROUP) {
                spaced(node)
                        .setProperty(
                                CoreOptions.PADDING, new ElkPadding(Box.HEADING, Box.MARGIN, Box.MARGIN, Box.MARGIN));
            }
            nodes.put(box.key(), node);
        }
        Map<Link, ElkEdge> edges = new LinkedHashMap<>();
        diagram.links()
                .forEach(link ->
                        edges.put(link, ElkGraphUtil.createSimpleEdge(nodes.get(link.from()), nodes.get(link.to()))));

        new RecursiveGraphLayoutEngine().layout(root, new NullElkProgressMonitor());

        Map<String, Layout.Place> places = new HashMap<>();
        nodes.forEach((key, node) -> {
            KVector corner = ElkUtil.absolutePosition(node);
            places.put(key, new Layout.Place((int) corner.x, (int) corner.y, (int) node.getWidth(), (int)
                    node.getHeight()));
        });
        Map<Link, String> paths = new LinkedHashMap<>();
        edges.forEach((link, edge) -> paths.put(link, path(edge)));
        return new Layout((int) root.getWidth(), (int) root.getHeight(), places, paths);
    }

    private static ElkNode spaced(ElkNode parent) {
        parent.setProperty(LayeredOptions.SPACING_NODE_NODE, 16.0);
        parent.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 40.0);
        parent.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 20.0);
        parent.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
        parent.setProperty(LayeredOptions.MERGE_EDGES, true);
        return parent;
    }

    /** The edge's straight pieces, with their corners rounded. */
    private static String path(ElkEdge edge) {
        KVectorChain chain = ElkUtil.createVectorChain(edge.getSections().getFirst());
        List<KVector> points = List.copyOf(chain.offset(ElkUtil.absolutePosition(edge.getContainingNode())));
        StringBuilder path = new StringBuilder("M" + text(points.getFirst()));
        for (int i = 1; i < points.size() - 1; i++) {
            KVector corner = points.get(i);
            path.append('L').append(text(towards(corner, points.get(i - 1))));
            path.append('Q').append(text(corner)).append(' ').append(text(towards(corner, points.get(i + 1))));
        }
        return path.append('L').append(text(points.getLast())).toString();
    }

    private static KVector towards(KVector corner, KVector other) {
        return KVector.diff(other, corner)
                .scaleToLength(Math.min(CORNER, corner.distance(other) / 2))
                .add(corner);
    }

    private static String text(KVector point) {
        return (int) point.x + " " + (int) point.y;
    }
}
