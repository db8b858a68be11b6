package io.idlewind.cli.control;

import io.idlewind.api.Slot;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Assets;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.graph.Graph;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Describes DAGs and backfills as JSON. */
public final class DagReports {
    private DagReports() {}

    /** A DAG that was only {@code run}, or has been retired, is "undeployed". */
    public static String stateOf(DagRecord dag) {
        return dag.isActive() ? "active" : dag.deployed() ? "paused" : "undeployed";
    }

    public static Fields summary(Engine engine, DagRecord record) {
        Graph graph = engine.graphs().get(record.definition());
        DagDefinition dag = graph.dag();
        Slot planned = record.position().next();
        Optional<Instant> next =
                planned == null ? Plan.nextFiring(graph, engine.ports().time().now()) : Optional.of(planned.runAfter());
        return new Fields()
                .with("dag_id", dag.id())
                .with("state", stateOf(record))
                .with("description", dag.display().description())
                .with("tags", dag.display().tags())
                .with("file", dag.origin().file())
                .with("tasks", dag.tasks().size())
                .with("schedule", graph.timetable().text().orElse(null))
                .with("schedule_in_words", scheduleInWords(graph))
                .with("next_run", next.filter(_ -> record.isActive()).orElse(null));
    }

    public static String scheduleInWords(Graph graph) {
        Schedule schedule = graph.dag().schedule();
        List<String> causes = new ArrayList<>();
        if (schedule.assets() != null) {
            causes.add("On updates to " + String.join(", ", Assets.urisOf(schedule.assets())));
        }
        if (schedule.eventPattern() != null) {
            causes.add("On matching events");
        }
        if (schedule.timing() != null || causes.isEmpty()) {
            causes.addFirst(graph.timetable().inWords());
        }
        return String.join("; ", causes);
    }

    public static Fields backfill(String id, Backfill backfill) {
        return new Fields()
                .with("dag_id", backfill.order().dagId())
                .with("backfill_id", id)
                .with("from", backfill.order().from())
                .with("to", backfill.order().to())
                .with("ended", backfill.hasEnded())
                .with("total", backfill.progress().total())
                .with("running", backfill.open().size())
                .with("succeeded", backfill.progress().succeeded())
                .with("failed", backfill.progress().failed())
                .with("kept", backfill.progress().kept());
    }
}
