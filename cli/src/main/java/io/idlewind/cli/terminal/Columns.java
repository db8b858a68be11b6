package io.idlewind.cli.terminal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows printed in aligned columns under a heading. */
public final class Columns {
    private static final CharMatcher BREAKS = CharMatcher.anyOf("\r\n\t");

    private final List<List<Text>> rows = new ArrayList<>();

    public Columns(String... headings) {
        rows.add(Arrays.stream(headings).map(Text.Style.DIM::of).toList());
    }

    /** A null cell is shown as a dash, and a line break as a space. */
    public void add(@Nullable Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> cell instanceof String text ? BREAKS.collapseFrom(text, ' ') : cell)
                .map(cell -> Text.of(requireNonNullElse(cell, "-")))
                .toList());
    }

    public void printOn(Terminal terminal) {
        int[] widths = new int[rows.getFirst().size()];
        for (List<Text> row : rows) {
            Arrays.setAll(
                    widths, column -> Math.max(widths[column], row.get(column).width()));
        }
        for (List<Text> row : rows) {
            int last = row.size() - 1;
            while (last > 0 && row.get(last).width() == 0) {
                last--;
            }
            Object[] cells = row.subList(0, last + 1).toArray();
            for (int column = 0; column < last; column++) {
                cells[column] = row.get(column).padded(widths[column] + 2);
            }
            terminal.print(cells);
        }
    }
}
