package io.idlewind.cli.diagram;

import static java.util.Objects.requireNonNull;

import io.idlewind.cli.diagram.Diagram.Box;
import io.idlewind.cli.diagram.Diagram.Link;
import io.idlewind.cli.diagram.Layout.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a diagram that is too large for {@link RoutedLayout}, in about linear time: each box goes in the column after
 * those that lead to it, and as near to their height as there is room. If the diagram is nearly a tree, each box
 * leaves room below it for all that grows from it, so that branches do not cross. Arrows are plain curves.
 */
final class ColumnLayout {
    private static final int COLUMN_GAP = 64;
    private static final int ROW_GAP = 12;

    /** A diagram counts as a tree if no more than one box in this many has several arrows into it. */
    private static final int BOXES_PER_JOIN = 4;

    /** A box being placed. Its position is within its parent. */
    private static final class Tile {
        final @Nullable Tile parent;
        final int depth;
        final List<Tile> children = new ArrayList<>();
        final Set<Tile> before = new LinkedHashSet<>();
        final Set<Tile> after = new LinkedHashSet<>();
        int column = -1;
        int x;
        int y;
        int width;
        int height = Box.HEIGHT;

        /** In a tree, the height of the branches that grow from it. */
        int branches;

        Tile(@Nullable Tile parent, int width) {
            this.parent = parent;
            this.width = width;
            depth = parent == null ? 0 : parent.depth + 1;
        }

        Place place() {
            Place outer = parent == null ? new Place(0, 0, 0, 0) : parent.place();
            return new Place(outer.x() + x, outer.y() + y, width, height);
        }

        /** The tile that it grows from, which is in the column before. */
        Optional<Tile> stem() {
            return before.stream().filter(other -> other.column == column - 1).findFirst();
        }

        int room() {
            return Math.max(height + ROW_GAP, branches);
        }

        /** The height of the middle of what leads here from earlier columns. */
        int wantedY() {
            return (int) before.stream()
                    .filter(other -> other.column < column)
                    .mapToInt(other -> other.y + (other.height - height) / 2)
                    .min()
                    .orElse(0);
        }
    }

    private ColumnLayout() {}

    static Layout of(Diagram diagram) {
        Tile root = new Tile(null, 0);
        Map<String, Tile> tiles = new HashMap<>();
        for (Box box : diagram.boxes()) {
            Tile parent = tiles.getOrDefault(box.parent(), root);
            Tile tile = new Tile(parent, box.width());
            parent.children.add(tile);
            tiles.put(box.key(), tile);
        }
        diagram.links()
                .forEach(link -> order(requireNonNull(tiles.get(link.from())), requireNonNull(tiles.get(link.to()))));
        arrange(root, Box.MARGIN);

        Map<String, Place> places = new HashMap<>();
        tiles.forEach((key, tile) -> places.put(key, tile.place()));
        Layout layout = new Layout(root.width, root.height, places, new LinkedHashMap<>());
        for (Link link : diagram.links()) {
            layout.paths().put(link, curve(layout.place(link.from()), layout.place(link.to())));
        }
        return layout;
    }

    /** An arrow orders the two boxes, or the two groups around them that are side by side. */
    private static void order(Tile from, Tile to) {
        if (from.parent == to.parent) {
            from.after.add(to);
            to.before.add(from);
        } else if (from.depth > to.depth) {
            order(requireNonNull(from.parent), to);
        } else {
            order(from, requireNonNull(to.parent));
        }
    }

    private static void arrange(Tile group, int top) {
        group.children.stream().filter(tile -> !tile.children.isEmpty()).forEach(tile -> arrange(tile, Box.HEADING));
        int left = Box.MARGIN;
        int bottom = top;
        List<List<Tile>> columns = List.copyOf(columns(group.children));
        long joins =
                group.children.stream().filter(tile -> tile.before.size() > 1).count();
        boolean tree = joins * BOXES_PER_JOIN <= group.children.size();
        if (tree) {
            for (List<Tile> column : columns.reversed()) {
                column.forEach(tile -> tile.stem().ifPresent(stem -> stem.branches += tile.room()));
            }
        }
        for (List<Tile> column : columns) {
            column.forEach(
                    tile -> tile.y = tree ? tile.stem().map(stem -> stem.y).orElse(0) : tile.wantedY());
            column.sort(Comparator.comparingInt(tile -> tile.y));
            int free = top;
            int widest = 0;
            for (Tile tile : column) {
                tile.x = left;
                tile.y = Math.max(free, tile.y);
                free = tile.y + tile.room();
                widest = Math.max(widest, tile.width);
            }
            left += widest + COLUMN_GAP;
            bottom = Math.max(bottom, free - ROW_GAP);
        }
        group.width = Math.max(group.width, left - COLUMN_GAP + Box.MARGIN);
        group.height = bottom + Box.MARGIN;
    }

    /** Groups and DAGs can form cycles. One is broken at its box that comes first. */
    private static Collection<List<Tile>> columns(List<Tile> tiles) {
        Map<Tile, Integer> waiting = new HashMap<>();
        tiles.forEach(tile -> waiting.put(tile, tile.before.size()));
        Deque<Tile> ready =
                tiles.stream().filter(tile -> tile.before.isEmpty()).collect(Collectors.toCollection(ArrayDeque::new));
        Map<Integer, List<Tile>> columns = new TreeMap<>();
        for (Iterator<Tile> rest = tiles.iterator(); !ready.isEmpty() || rest.hasNext(); ) {
            Tile tile = ready.isEmpty() ? rest.next() : ready.remove();
            if (tile.column < 0) {
                tile.column = 1
                        + tile.before.stream()
                                .mapToInt(other -> other.column)
                                .max()
                                .orElse(-1);
                columns.computeIfAbsent(tile.column, _ -> new ArrayList<>()).add(tile);
                tile.after.stream()
                        .filter(next -> waiting.merge(next, -1, Integer::sum) == 0)
                        .forEach(ready::add);
            }
        }
        return columns.values();
    }

    private static String curve(Place from, Place to) {
        int x1 = from.x() + from.width();
        int y1 = from.y() + from.height() / 2;
        int y2 = to.y() + to.height() / 2;
        int bend = COLUMN_GAP / 2;
        return "M" + x1 + " " + y1 + "C" + (x1 + bend) + " " + y1 + " " + (to.x() - bend) + " " + y2 + " " + to.x()
                + " " + y2;
    }
}
