package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Node;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The dates between which a DAG or task runs, and the zone that they are written in. */
final class Window {
    private final ZoneId zone;
    private final @Nullable Instant start;
    private final @Nullable Instant end;
    private final Instant now;
    /** Thousands of tasks may inherit one date. */
    private final Map<List<Object>, Instant> read;

    Window(ZoneId zone, Instant now) {
        this(zone, null, null, now, new HashMap<>());
    }

    private Window(
            ZoneId zone, @Nullable Instant start, @Nullable Instant end, Instant now, Map<List<Object>, Instant> read) {
        this.zone = zone;
        this.start = start;
        this.end = end;
        this.now = now;
        this.read = read;
    }

    /** This window, with what the settings state in place of its own. */
    Window within(Settings settings) {
        ZoneId local = settings.read("timezone", DateReader::zone).orElse(zone);
        Function<Node, Instant> date =
                node -> read.computeIfAbsent(List.of(node, local), _ -> DateReader.read(node, local, now));
        return new Window(
                local,
                settings.read("start_date", date).orElse(start),
                settings.read("end_date", date).orElse(end),
                now,
                read);
    }

    ZoneId zone() {
        return zone;
    }

    @Nullable
    Instant start() {
        return start;
    }

    @Nullable
    Instant end() {
        return end;
    }
}
