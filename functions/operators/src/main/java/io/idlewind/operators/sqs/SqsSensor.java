package io.idlewind.operators.sqs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.http.JsonValues;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Refusal;
import io.idlewind.operators.sdk.Service;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Waits for messages in an SQS queue, and pushes them as the XCom messages.")
@Aliases("SQSSensor")
public record SqsSensor(
        @Doc("The queue's URL.") @Templated String sqsQueue,

        @Doc("The most messages in a batch, up to 10.") @Templated @Default("5")
        int maxMessages,

        @Doc("How many batches each check asks for.") @Default("1")
        int numBatches,

        @Doc("How many seconds each request waits for a message.") @Default("1")
        int waitTimeSeconds,

        @Doc("How many seconds a received message is hidden from others.") @Nullable
        Integer visibilityTimeout,

        @Doc("How to choose messages: literal or jsonpath.") @Nullable
        Filtering messageFiltering,

        @Doc("The bodies, or the values at the path, to accept.") @Templated @Nullable
        List<Object> messageFilteringMatchValues,

        @Doc("The path, of names, [index] and [*], such as Records[*].eventName.") @Templated @Nullable
        String messageFilteringConfig,

        @Doc("Whether to delete the accepted messages.") @Default("true")
        boolean deleteMessageOnReception,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Void>, AwsOperator {
    private static final String MESSAGES = "messages";
    private static final int MESSAGES_PER_DELETE = 10;

    /** What a message is judged by. */
    public enum Filtering {
        LITERAL,
        JSONPATH
    }

    public SqsSensor {
        if ((messageFiltering == Filtering.JSONPATH) != (messageFilteringConfig != null)) {
            throw new IllegalArgumentException(
                    "message_filtering: jsonpath and message_filtering_config need each other");
        }
        if (messageFiltering != Filtering.JSONPATH
                && (messageFiltering == null) != (messageFilteringMatchValues == null)) {
            throw new IllegalArgumentException("message_filtering and message_filtering_match_values need each other");
        }
        if (messageFilteringConfig != null) {
            JsonPath.parse(messageFilteringConfig);
        }
    }

    /** Nothing is deleted until it is stored, so neither a request that fails nor a lost worker loses a message. */
    @Override
    public Outcome<Void> run(TaskContext task) {
        AwsApi sqs = Service.SQS.open(task, this);
        Optional<JsonNode> fromLostCheck =
                task.xcom().pull(task.task().id(), MESSAGES).map(JsonValues.MAPPER::valueToTree);
        List<JsonNode> messages =
                fromLostCheck.map(saved -> saved.valueStream().toList()).orElseGet(() -> receive(sqs));
        if (messages.isEmpty()) {
            return Outcome.notYet();
        }
        task.xcom().push(MESSAGES, messages);
        task.log().info("Messages received: " + messages.size());
        if (deleteMessageOnReception) {
            task.xcom().save();
            delete(task, sqs, messages, fromLostCheck.isEmpty());
        }
        return Outcome.done();
    }

    private List<JsonNode> receive(AwsApi sqs) {
        Map<String, JsonNode> accepted = new LinkedHashMap<>();
        for (int batch = 0; batch < numBatches; batch++) {
            sqs.call(
                            "ReceiveMessage",
                            Args.of("QueueUrl", sqsQueue)
                                    .and("MaxNumberOfMessages", maxMessages)
                                    .and("WaitTimeSeconds", waitTimeSeconds)
                                    .and("VisibilityTimeout", visibilityTimeout))
                    .path("Messages")
                    .valueStream()
                    .filter(message -> accepts(message.path("Body").asText()))
                    .forEach(message -> accepted.put(message.path("MessageId").asText(), message));
        }
        return List.copyOf(accepted.values());
    }

    private boolean accepts(String body) {
        List<Object> wanted = messageFilteringMatchValues;
        if (messageFilteringConfig == null) {
            return wanted == null || wanted.stream().map(String::valueOf).anyMatch(body::equals);
        }
        try {
            return JsonPath.parse(messageFilteringConfig)
                    .find(JsonValues.MAPPER.readTree(body))
                    .anyMatch(found -> wanted == null
                            || wanted.stream().map(JsonValues::write).anyMatch(found.toString()::equals));
        } catch (JsonProcessingException notJson) {
            return false;
        }
    }

    /** Once any message may be gone, failing would lose it. One that is left is only received again. */
    private void delete(TaskContext task, AwsApi sqs, List<JsonNode> messages, boolean untouched) {
        boolean first = untouched;
        for (List<JsonNode> batch : Lists.partition(messages, MESSAGES_PER_DELETE)) {
            List<Map<String, String>> entries = batch.stream()
                    .map(message -> Map.of(
                            "Id",
                            message.path("MessageId").asText(),
                            "ReceiptHandle",
                            message.path("ReceiptHandle").asText()))
                    .toList();
            try {
                sqs.call("DeleteMessageBatch", Args.of("QueueUrl", sqsQueue).and("Entries", entries))
                        .path("Failed")
                        .forEach(failure -> task.log().info("A message stays in the queue: " + failure));
            } catch (RuntimeException e) {
                if (first && e instanceof Refusal refusal && refusal.hadNoEffect()) {
                    throw e;
                }
                task.log().info("Some messages may stay in the queue: " + e.getMessage());
            }
            first = false;
        }
    }
}
