package io.idlewind.cli.diagram;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Boxes and the arrows between them, not yet placed.
 *
 * @param boxes each after the box that holds it
 */
public record Diagram(List<Box> boxes, List<Link> links) {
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
