package io.idlewind.cli.command;

import io.idlewind.api.RunState;
import io.idlewind.cli.control.RunFilter;
import io.idlewind.engine.Engine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A range of logical dates, in the DAG's time zone unless they have offsets. */
final class DateRange {
    @Option(
            names = {"--from", "--from-date", "--start-date"},
            paramLabel = "T",
            description = "The earliest logical date.")
    @Nullable
    String from;

    @Option(
            names = {"--to", "--to-date", "--end-date"},
            paramLabel = "T",
            description = "The latest logical date. A day with no time means all of it.")
    @Nullable
    String to;

    boolean isGiven() {
        return from != null || to != null;
    }

    RunFilter of(Engine engine, String dagId, @Nullable RunState state) {
        return RunFilter.parse(engine, dagId, from, to, state);
    }
}
