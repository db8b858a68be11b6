package io.idlewind.api;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Rendered text that will be run as a command, query, URL or header. It remembers which pieces came from conf, XCom or
 * an event, so that the operator can keep those from being read as syntax. Declare an argument with this type (or a
 * list or map of it) instead of {@code String}.
 */
public record Code(List<Piece> pieces) {
    /** A run of text, which either the DAG's author wrote or is {@code data} that must stay data. */
    public record Piece(String text, boolean data) {}

    public Code {
        pieces = List.copyOf(pieces);
    }

    /** Text that the DAG's author wrote. */
    public static Code of(String text) {
        return new Code(List.of(new Piece(text, false)));
    }

    /** Text that came from outside. */
    public static Code ofData(String text) {
        return new Code(List.of(new Piece(text, true)));
    }

    /** The pieces joined with no quoting: fit to show, and not to run. */
    public String text() {
        return pieces.stream().map(Piece::text).collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return text();
    }
}
