package io.idlewind.cli.control;

import io.idlewind.api.RunState;
import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.run.Run;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a backfill would do with each of its slots: "run", "rerun", or "keep" the run that it has. */
public final class BackfillPreview {
    private BackfillPreview() {}

    public static List<Fields> of(Engine engine, Backfill.Order order) {
        List<Slot> slots =
                engine.backfills().slots(order).limit(Plan.COUNTED + 1L).toList();
        if (slots.size() > Plan.COUNTED) {
            throw new BadInput("the range holds more than " + Plan.COUNTED + " runs; look at it in parts");
        }
        Map<Instant, RunState> existing = new HashMap<>();
        for (Run run : new RunFilter(order.dagId(), order.from(), order.to(), null).find(engine, Integer.MAX_VALUE)) {
            if (run.type() == RunType.SCHEDULED || run.type() == RunType.BACKFILL) {
                existing.put(run.key().logicalDate(), run.state());
            }
        }
        return slots.stream()
                .map(slot -> {
                    RunState state = existing.get(slot.logicalDate());
                    return new Fields()
                            .with(slot)
                            .with("run_state", state)
                            .with(
                                    "action",
                                    state == null ? "run" : order.rerun().repeats(state) ? "rerun" : "keep");
                })
                .toList();
    }
}
