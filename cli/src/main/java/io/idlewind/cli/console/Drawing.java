package io.idlewind.cli.console;

import io.idlewind.cli.control.Fields;
import io.idlewind.cli.diagram.Diagram;
import io.idlewind.cli.diagram.Layout;

/** A diagram laid out, as the page draws it. */
final class Drawing {
    /** Two large groups, one after the other, have an arrow for every pair of their tasks. */
    private static final int MOST_LINKS_DRAWN = 20_000;

    private Drawing() {}

    static Fields of(Diagram whole) {
        Diagram diagram = new Diagram(
                whole.boxes(), whole.links().stream().limit(MOST_LINKS_DRAWN).toList());
        Layout layout = Layout.of(whole);
        return new Fields()
                .with("width", layout.width())
                .with("height", layout.height())
                .with(
                        "boxes",
                        diagram.boxes().stream()
                                .map(box -> box(box, layout.place(box.key())))
                                .toList())
                .with(
                        "links",
                        diagram.links().stream()
                                .map(link -> new Fields()
                                        .with("from", link.from())
                                        .with("to", link.to())
                                        .with("path", layout.paths().get(link)))
                                .toList())
                .with("links_left_out", whole.links().size() - diagram.links().size());
    }

    private static Fields box(Diagram.Box box, Layout.Place place) {
        return new Fields()
                .with("key", box.key())
                .with("kind", box.kind())
                .with("id", box.id())
                .with("label", box.label())
                .with("detail", box.detail())
                .with("place", place);
    }
}
