package io.idlewind.aws.lambda;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.engine.common.BadInput;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The messages of one invocation, and which of them SQS should deliver again, and in the end dead-letter. */
final class SqsBatch {
    private final JsonNode records;
    private final Log log;
    private final Set<String> failed = new LinkedHashSet<>();

    SqsBatch(JsonNode event, Log log) {
        if (!isOne(event)) {
            throw new BadInput("this function takes messages from its queue only; send triggers to the coordinator");
        }
        records = event.path("Records");
        this.log = log;
    }

    static boolean isOne(JsonNode event) {
        return event.path("Records").path(0).path("eventSource").asText().equals("aws:sqs");
    }

    /** Gives each message's id and body to the action. One that throws holds up no other. */
    void forEach(BiConsumer<String, String> action) {
        for (JsonNode message : records) {
            String id = message.path("messageId").asText();
            try {
                action.accept(id, message.path("body").asText());
            } catch (RuntimeException e) {
                log.fault("could not handle message " + id, e);
                fail(id);
            }
        }
    }

    void fail(String id) {
        failed.add(id);
    }

    Object response() {
        return Map.of(
                "batchItemFailures",
                failed.stream().map(id -> Map.of("itemIdentifier", id)).toList());
    }
}
