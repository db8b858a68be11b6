package io.idlewind.cli.control;

import io.idlewind.api.RunState;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.run.Run;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of a DAG's runs: those in a state, with logical dates between two. Whatever is null leaves none out. */
public record RunFilter(
        String dagId,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable RunState state) {
    private static final int PAGE = 200;

    /** Reads the dates in the DAG's time zone. Throws {@link BadInput} if they are wrong, or there is no such DAG. */
    public static RunFilter parse(
            Engine engine, String dagId, @Nullable String from, @Nullable String to, @Nullable RunState state) {
        ZoneId zone = engine.catalog().graph(dagId).dag().schedule().zone();
        Instant start = from == null ? null : Requests.time("--from", from, zone);
        Instant end = to == null ? null : Requests.endOfRange("--to", to, zone);
        if (start != null && end != null && end.isBefore(start)) {
            throw new BadInput("the range ends before it starts; swap the dates");
        }
        return new RunFilter(dagId, start, end, state);
    }

    /** Newest first, read a page at a time. */
    public List<Run> find(Engine engine, int limit) {
        List<Run> found = new ArrayList<>();
        int size = state == null ? Math.min(limit, PAGE) : PAGE;
        List<Run> page = engine.runs().latest(dagId, to, size);
        while (true) {
            for (Run run : page) {
                if (found.size() == limit
                        || (from != null && run.key().logicalDate().isBefore(from))) {
                    return found;
                }
                if (state == null || run.state() == state) {
                    found.add(run);
                }
            }
            if (page.size() < size || found.size() == limit) {
                return found;
            }
            page = engine.runs().beyond(page.get(size - 1).key(), true, size);
        }
    }
}
