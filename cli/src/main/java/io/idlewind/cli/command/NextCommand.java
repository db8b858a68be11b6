package io.idlewind.cli.command;

import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Requests;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.schedule.Timetable;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "List the runs that a DAG's schedule would make, were it deployed now.",
        footer = {
            "%nExamples:",
            "  idlewind next dags/etl.yaml",
            "  idlewind next dags/ --dag etl --now 2024-03-09 --count 10"
        })
final class NextCommand extends Action {
    @Mixin
    DagFileArguments source = new DagFileArguments();

    @Option(names = "--now", paramLabel = "T", description = "Look ahead from this time.")
    @Nullable
    String now;

    @Option(names = "--count", paramLabel = "N", description = "How many runs to list (default 5).")
    int count = 5;

    @Override
    protected int run(Session session) {
        if (count < 1 || count > Plan.COUNTED) {
            throw new BadInput("--count is 1 to " + Plan.COUNTED);
        }
        // Relative start dates count from this too, and are worked out before the DAG's zone is known.
        Instant roughly = now == null ? session.now() : Requests.time("--now", now, ZoneOffset.UTC);
        Schedule schedule = Definitions.choose(
                        Definitions.load(source.path, session.environment(), roughly), source.dagId)
                .schedule();
        Timetable timetable = Timetable.of(schedule);
        List<Slot> slots = Definitions.upcoming(
                timetable, now == null ? roughly : Requests.time("--now", now, schedule.zone()), count);

        List<Fields> runs = new ArrayList<>();
        Columns table = new Columns("RUN AFTER", "LOGICAL DATE", "DATA INTERVAL START", "DATA INTERVAL END", "RUN ID");
        for (Slot slot : slots) {
            String runId = Timetable.runId(RunType.SCHEDULED, slot);
            runs.add(new Fields().with(slot).with("run_id", runId));
            table.add(slot.runAfter(), slot.logicalDate(), slot.dataIntervalStart(), slot.dataIntervalEnd(), runId);
        }
        if (!json) {
            session.terminal().note(timetable.inWords(), slots.isEmpty() ? ": no runs are to come" : "");
        }
        return list(session.terminal(), runs, table);
    }
}
