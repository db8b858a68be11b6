package io.idlewind.aws.emulator;

import io.idlewind.aws.Stack;
import io.idlewind.engine.Engine;
import io.idlewind.engine.message.Envelope;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;

/** Drives an engine in this process from a stack's queues, with the calls that Lambda's event source would make. */
public final class Pump {
    private static final int COORDINATOR_BATCH = 10;

    private final Stack stack;
    private final Engine engine;

    public Pump(Stack stack, Engine engine) {
        this.stack = stack;
        this.engine = engine;
    }

    /**
     * Delivers messages until none is ready. Workers go first, so that results reach the coordinator in full batches, as
     * they do when many workers run at once.
     */
    public void drain() {
        boolean more = true;
        while (more) {
            more = deliver(Envelope.Lane.WORKER, 1, this::work)
                    || deliver(Envelope.Lane.COORDINATOR, COORDINATOR_BATCH, engine.coordinator()::handle);
        }
    }

    private List<Envelope> work(List<Envelope> batch) {
        engine.worker().handle(batch.getFirst(), Instant.now().plus(Duration.ofMinutes(15)));
        return List.of();
    }

    private boolean deliver(Envelope.Lane lane, int most, UnaryOperator<List<Envelope>> handler) {
        String url = stack.resources().queue(lane);
        SqsClient sqs = stack.clients().sqs();
        List<Message> messages = sqs.receiveMessage(
                        request -> request.queueUrl(url).maxNumberOfMessages(most))
                .messages();
        if (messages.isEmpty()) {
            return false;
        }
        List<Envelope> failed = handler.apply(
                messages.stream().map(message -> Envelope.parse(message.body())).toList());
        List<DeleteMessageBatchRequestEntry> done = messages.stream()
                .filter(message -> !failed.contains(Envelope.parse(message.body())))
                .map(message -> DeleteMessageBatchRequestEntry.builder()
                        .id(message.messageId())
                        .receiptHandle(message.receiptHandle())
                        .build())
                .toList();
        if (!done.isEmpty()) {
            sqs.deleteMessageBatch(request -> request.queueUrl(url).entries(done));
        }
        return true;
    }
}
