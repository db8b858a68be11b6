package io.idlewind.aws.lambda;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Times;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.port.Queue;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The coordinator function. It takes the tick, trigger payloads, and batches from its queue. */
public final class CoordinatorHandler extends Handler {
    /** Asks a worker to look for a notice that does not exist. Lambda drops a snapshot that is unused for 14 days. */
    private static final Envelope KEEP_WORKER_ACTIVE =
            Envelope.of(new Message.Check(new Key(Envelope.NOTICES + "none", "none"), false));

    public CoordinatorHandler() {
        super(Envelope.Lane.COORDINATOR);
    }

    @Override
    Object handle(JsonNode event, Instant deadline) {
        if (SqsBatch.isOne(event)) {
            return receive(new SqsBatch(event, log));
        }
        if (event.path("source").asText().equals("aws.events")
                && event.path("detail").isEmpty()) {
            return tick();
        }
        boolean fromBus = event.has("detail-type");
        return start(
                TriggerPayload.parse(fromBus ? event.path("detail") : event),
                fromBus && event.hasNonNull("id") ? event.path("id").asText() : log.requestId());
    }

    private Object tick() {
        List<Envelope> due = engine.coordinator().due(Table.TICK);
        Queue queue = engine.ports().queue();
        queue.send(due);
        if (LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES).equals(LocalTime.NOON)) {
            queue.send(List.of(KEEP_WORKER_ACTIVE));
        }
        log.count("tick", Map.of("Ticks", 1, "RecordsDue", due.size()));
        return Map.of("due", due.size());
    }

    private Object receive(SqsBatch batch) {
        Map<Envelope, List<String>> ids = new LinkedHashMap<>();
        batch.forEach((id, body) -> {
            JsonNode message = Json.read(body, JsonNode.class);
            if (message.has("matched_dag")) {
                startFromEvent(message.path("matched_dag").asText(), message.path("event"));
            } else {
                ids.computeIfAbsent(Envelope.parse(body), _ -> new ArrayList<>())
                        .add(id);
            }
        });
        for (Envelope failed : engine.coordinator().handle(List.copyOf(ids.keySet()))) {
            ids.getOrDefault(failed, List.of()).forEach(batch::fail);
        }
        return batch.response();
    }

    private void startFromEvent(String dagId, JsonNode event) {
        String id = event.path("id").asText();
        if (id.isEmpty()) {
            throw new BadInput("the event for '" + dagId + "' has no id");
        }
        boolean listening = engine.catalog()
                .find(dagId)
                .filter(DagRecord::isActive)
                .filter(dag ->
                        listens(engine.graphs().get(dag.definition()).dag().schedule()))
                .isPresent();
        if (listening) {
            start(new Trigger(dagId, "event__" + id, null, TriggerPayload.plain(event)), id);
        } else {
            log.info("passed over an event, since its DAG is not listening", Map.of("dag_id", dagId, "event_id", id));
        }
    }

    private boolean listens(Schedule schedule) {
        Instant now = engine.ports().time().now();
        return schedule.eventPattern() != null
                && (schedule.start() == null || !now.isBefore(schedule.start()))
                && (schedule.end() == null || !now.isAfter(schedule.end()));
    }

    private Object start(Trigger trigger, String requestId) {
        Starter.Started started = engine.triggers().fire(trigger, requestId);
        Map<String, Object> reply = Map.of(
                "dag_id", started.run().dagId(),
                "run_id", started.run().runId(),
                "logical_date", Times.format(started.run().logicalDate()),
                "created", started.created());
        log.info("trigger", reply);
        return reply;
    }
}
