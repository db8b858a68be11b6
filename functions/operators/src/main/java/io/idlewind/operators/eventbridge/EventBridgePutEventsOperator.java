package io.idlewind.operators.eventbridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Puts events on EventBridge. Its result is the list of their ids.")
public record EventBridgePutEventsOperator(
        @Doc("PutEvents' entries. A Detail is JSON text or a map.") @Templated
        List<Map<String, Object>> entries,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<List<String>>, AwsOperator {
    private static final int EVENTS_PER_REQUEST = 10;

    /** EventBridge reports an entry that failed in a reply that succeeded. */
    @Override
    public Outcome<List<String>> run(TaskContext task) {
        List<Map<String, Object>> events = entries.stream()
                .map(entry -> Args.of(entry)
                        .and("Detail", Args.json(entry.get("Detail")))
                        .toMap())
                .toList();
        List<JsonNode> results = Lists.partition(events, EVENTS_PER_REQUEST).stream()
                .flatMap(batch -> Service.EVENTBRIDGE
                        .open(task, this)
                        .call("PutEvents", Args.of("Entries", batch))
                        .path("Entries")
                        .valueStream())
                .toList();
        List<JsonNode> failed =
                results.stream().filter(result -> result.has("ErrorCode")).toList();
        if (!failed.isEmpty()) {
            return Outcome.failed(
                    "EventBridge refused " + failed.size() + " of " + results.size() + " events: " + failed);
        }
        task.log().info("Events put: " + results.size());
        return Outcome.success(
                results.stream().map(result -> result.path("EventId").asText()).toList());
    }
}
