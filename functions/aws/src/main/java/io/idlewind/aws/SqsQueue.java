package io.idlewind.aws;

import com.google.common.base.Utf8;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Queue;
import io.idlewind.engine.port.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** The queue on two standard SQS queues, one for each lane. */
final class SqsQueue implements Queue {
    private static final int LONGEST_DELAY_SECONDS = 900;
    private static final int BATCH_ENTRIES = 10;
    private static final int BATCH_BYTES = 1 << 20;

    private record Batch(Envelope.Lane lane, List<SendMessageBatchRequestEntry> entries) {}

    private final Clients clients;
    private final Function<Envelope.Lane, String> urls;
    private final Time time;
    private final Host host;

    SqsQueue(Clients clients, Function<Envelope.Lane, String> urls, Time time, Host host) {
        this.clients = clients;
        this.urls = urls;
        this.time = time;
        this.host = host;
    }

    @Override
    public void send(List<Envelope> envelopes) {
        List<Batch> batches = new ArrayList<>();
        envelopes.stream()
                .collect(Collectors.groupingBy(Envelope::lane))
                .forEach((lane, ofLane) -> batches.addAll(pack(lane, ofLane)));
        Batches.each(batches, batch -> {
            String url = urls.apply(batch.lane());
            Batches.complete("send to " + url, batch.entries(), left -> sendSome(url, left));
        });
    }

    private List<Batch> pack(Envelope.Lane lane, List<Envelope> envelopes) {
        Instant now = time.now();
        List<Batch> batches = new ArrayList<>();
        List<SendMessageBatchRequestEntry> entries = new ArrayList<>();
        int room = 0;
        for (Envelope envelope : envelopes) {
            String body = envelope.body();
            int bytes = Utf8.encodedLength(body);
            if (bytes > BATCH_BYTES) {
                host.warn("a message of " + bytes + " bytes is too large for SQS; the next sweep does its work", null);
                continue;
            }
            if (bytes > room || entries.size() == BATCH_ENTRIES) {
                entries = new ArrayList<>();
                batches.add(new Batch(lane, entries));
                room = BATCH_BYTES;
            }
            room -= bytes;
            entries.add(SendMessageBatchRequestEntry.builder()
                    .id(Integer.toString(entries.size()))
                    .messageBody(body)
                    .delaySeconds(delay(now, envelope.notBefore()))
                    // A group is a tenant of a fair queue. Its id is shorter than a DAG's may be, and ASCII.
                    .messageGroupId(envelope.dagId().map(Digest::of).orElse(null))
                    .build());
        }
        return batches;
    }

    /** Rounded up, since a message that comes a moment early has to go round again. */
    private static int delay(Instant now, @Nullable Instant notBefore) {
        long seconds = notBefore == null
                ? 0
                : Duration.between(now, notBefore).plusNanos(999_999_999).toSeconds();
        return Math.clamp(seconds, 0, LONGEST_DELAY_SECONDS);
    }

    private List<SendMessageBatchRequestEntry> sendSome(String url, List<SendMessageBatchRequestEntry> entries) {
        Set<String> failed = new HashSet<>();
        for (BatchResultErrorEntry failure : clients.sqs()
                .sendMessageBatch(request -> request.queueUrl(url).entries(entries))
                .failed()) {
            if (Boolean.TRUE.equals(failure.senderFault())) {
                throw new IllegalStateException("SQS refused a message: " + failure.code() + ": " + failure.message());
            }
            failed.add(failure.id());
        }
        return entries.stream().filter(entry -> failed.contains(entry.id())).toList();
    }
}
