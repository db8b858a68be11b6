package io.idlewind.aws.lambda;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.TryKey;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** The worker function. */
public final class WorkerHandler extends Handler {
    private final Scratch scratch = new Scratch(Path.of(System.getProperty("java.io.tmpdir")));

    public WorkerHandler() throws IOException {
        super(Envelope.Lane.WORKER);
    }

    @Override
    Object handle(JsonNode event, Instant deadline) {
        SqsBatch batch = new SqsBatch(event, log);
        batch.forEach((_, body) -> {
            Envelope envelope = Envelope.parse(body);
            if (envelope.lane() != Envelope.Lane.WORKER) {
                throw new BadInput("this message belongs on the coordinator's queue");
            }
            if (envelope.message() instanceof Message.Execute step) {
                TryKey key = step.key();
                log.info(
                        "step",
                        Map.of(
                                "dag_id", key.run().dagId(),
                                "run_id", key.run().runId(),
                                "task_id", key.task().toString(),
                                "try_number", key.number()));
            }
            engine.worker().handle(envelope, deadline);
        });
        try {
            scratch.wipe();
        } catch (IOException e) {
            log.fault("could not remove what a task left on the disk", e);
        }
        return batch.response();
    }
}
