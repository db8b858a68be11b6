package io.idlewind.cli.diagram;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * Where a diagram's boxes and arrows go, flowing from left to right.
 *
 * @param places by the boxes' keys, all from the same corner
 * @param paths as SVG path data
 */
public record Layout(int width, int height, Map<String, Place> places, Map<Diagram.Link, String> paths) {
    /** ELK's time grows faster than the graph, so it is given only small ones. */
    private static final int MOST_BOXES_ROUTED = 120;

    private static final int MOST_LINKS_ROUTED = 240;

    /** A box's top left corner and its size. */
    public record Place(int x, int y, int width, int height) {}

    public static Layout of(Diagram diagram) {
        return diagram.boxes().size() <= MOST_BOXES_ROUTED && diagram.links().size() <= MOST_LINKS_ROUTED
                ? RoutedLayout.of(diagram)
                : ColumnLayout.of(diagram);
    }

    public Place place(String key) {
        return requireNonNull(places.get(key));
    }
}
