package io.idlewind.cli.terminal;

import io.idlewind.api.RunState;
import io.idlewind.api.TaskState;
import io.idlewind.api.Times;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line made of parts, some of them coloured. Colour comes only from here, never from the text itself. */
public final class Text {
    /** A colour or weight. */
    public enum Style {
        BOLD(1),
        DIM(2),
        RED(31),
        GREEN(32),
        YELLOW(33),
        CYAN(36);

        private final int code;

        Style(int code) {
            this.code = code;
        }

        public Text of(Object... parts) {
            return new Text(this, Arrays.asList(parts));
        }
    }

    private final @Nullable Style style;
    private final List<Object> parts;

    private Text(@Nullable Style style, List<Object> parts) {
        this.style = style;
        this.parts = parts;
    }

    /** A part may be more text, a time, a state, or anything with a {@code toString}. */
    public static Text of(Object... parts) {
        return new Text(null, Arrays.asList(parts));
    }

    /** Filled with spaces to a width. */
    public Text padded(int width) {
        return of(this, " ".repeat(Math.max(0, width - width())));
    }

    int width() {
        return render(false).length();
    }

    String render(boolean coloured) {
        StringBuilder line = new StringBuilder();
        for (Object part : parts) {
            line.append(
                    switch (part) {
                        case Text text -> text.render(coloured);
                        case TaskState _, RunState _ ->
                            styleOf(part.toString()).of(part.toString()).render(coloured);
                        case Instant time -> Times.format(time);
                        default -> Terminal.harmless(part.toString());
                    });
        }
        return coloured && style != null ? "\033[" + style.code + "m" + line + "\033[0m" : line.toString();
    }

    private static Style styleOf(String state) {
        return switch (state) {
            case "success" -> Style.GREEN;
            case "failed" -> Style.RED;
            case "running" -> Style.CYAN;
            case "upstream_failed", "up_for_retry", "up_for_reschedule" -> Style.YELLOW;
            default -> Style.DIM;
        };
    }
}
