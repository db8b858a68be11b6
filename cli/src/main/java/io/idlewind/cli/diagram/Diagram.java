package io.idlewind.cli.diagram;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Boxes and the arrows between them, not yet placed.
 *
 * @param boxes each after the box that holds it
 */
public record Diagram(List<Box> boxes, List<Link> links) {
    /** One box, with all that leads to it and all that it leads to. Empty if there is no such box. */
    public Diagram around(String key) {
        Set<String> above = reach(key, Link::to, Link::from);
        Set<String> below = reach(key, Link::from, Link::to);
        return new Diagram(
                boxes.stream()
                        .filter(box -> above.contains(box.key()) || below.contains(box.key()))
                        .toList(),
                links.stream()
                        .filter(link -> above.contains(link.to()) || below.contains(link.from()))
                        .toList());
    }

    private Set<String> reach(String key, Function<Link, String> near, Function<Link, String> far) {
        ListMultimap<String, Link> byNearEnd = Multimaps.index(links, near::apply);
        return ImmutableSet.copyOf(Traverser.<String>forGraph(
                        box -> byNearEnd.get(box).stream().map(far).toList())
                .breadthFirst(key));
    }

    /** What a box stands for. */
    public enum Kind {
        TASK,
        MAPPED_TASK,
        OPEN_GROUP,
        FOLDED_GROUP,
        DAG,
        ASSET
    }

    /**
     * One box.
     *
     * @param key unique in the diagram, which an id need not be
     * @param parent the key of the open group around it
     */
    public record Box(
            String key,
            Kind kind,
            String id,
            String label,
            String detail,
            @Nullable String parent) {
        static final int HEIGHT = 44;
        /** The room for an open group's name, and the margin inside its other edges. */
        static final int HEADING = 38;

        static final int MARGIN = 14;

        private static final int MAX_CHARACTERS = 40;

        /** No font is at hand here, so this allows for a wide one. Longer text is cut when it is drawn. */
        int width() {
            return 54
                    + Math.max(
                            8 * Math.min(label.length(), MAX_CHARACTERS),
                            6 * Math.min(detail.length(), MAX_CHARACTERS));
        }

        static String cut(String text) {
            return text.codePointCount(0, text.length()) <= MAX_CHARACTERS
                    ? text
                    : text.substring(0, text.offsetByCodePoints(0, MAX_CHARACTERS - 1)) + "…";
        }
    }

    /** An arrow between two boxes' keys. */
    public record Link(String from, String to) {}
}
