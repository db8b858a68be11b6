package io.idlewind.aws.emulator;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import io.idlewind.aws.Clients;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;

/** Counts what AWS would bill: give it to {@link Clients#observedBy}. Repeated attempts and lost races count too. */
public final class RequestCounter implements ExecutionInterceptor {
    private final Map<String, Long> requests = new TreeMap<>();
    private final Map<List<AttributeValue>, Long> lastUnits = new HashMap<>();
    private long writeUnits;
    private long bytes;

    /**
     * The counts so far.
     *
     * @param requests by IAM-style name, such as {@code sqs:SendMessageBatch}
     * @param writeUnits on the table, leaving out its due index
     * @param bytes in the bodies of requests
     */
    public record Counts(Map<String, Long> requests, long writeUnits, long bytes) {
        /** The requests whose names start so, such as {@code sqs:}. */
        public long of(String prefix) {
            return requests.entrySet().stream()
                    .filter(count -> count.getKey().startsWith(prefix))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
        }
    }

    @Override
    public synchronized void beforeTransmission(Context.BeforeTransmission call, ExecutionAttributes attributes) {
        String service = Ascii.toLowerCase(attributes.getAttribute(SdkExecutionAttribute.SERVICE_NAME));
        requests.merge(service + ":" + attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME), 1L, Long::sum);
        bytes +=
                call.requestBody().flatMap(body -> body.optionalContentLength()).orElse(0L);
        if (call.request() instanceof PutItemRequest put) {
            charge(put.item());
        } else if (call.request() instanceof DeleteItemRequest delete) {
            charge(delete.key());
        }
    }

    /** Returns the counts, and starts again from zero. */
    public synchronized Counts take() {
        Counts counts = new Counts(new TreeMap<>(requests), writeUnits, bytes);
        requests.clear();
        writeUnits = 0;
        bytes = 0;
        return counts;
    }

    /** A write costs a unit for each KB of the larger of the old and the new item. */
    private void charge(Map<String, AttributeValue> item) {
        long size = item.entrySet().stream()
                .mapToLong(attribute -> attribute.getKey().length() + sizeOf(attribute.getValue()))
                .sum();
        long units = Math.ceilDiv(size, 1024);
        Long before = lastUnits.put(Arrays.asList(item.get("p"), item.get("s")), units);
        writeUnits += Math.max(units, requireNonNullElse(before, 0L));
    }

    private static long sizeOf(AttributeValue value) {
        return value.s() != null ? Utf8.encodedLength(value.s()) : (value.n().length() + 1) / 2 + 1;
    }
}
