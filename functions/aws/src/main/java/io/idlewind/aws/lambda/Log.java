package io.idlewind.aws.lambda;

import com.google.common.base.Throwables;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import java.io.PrintStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object a line. CloudWatch turns those in its embedded metric format into metrics. */
final class Log {
    private final PrintStream out;
    private final String stack;
    private volatile String requestId = "init";

    Log(PrintStream out, String stack) {
        this.out = out;
        this.stack = stack;
    }

    void begin(String request) {
        requestId = request;
    }

    String requestId() {
        return requestId;
    }

    void info(String message, Map<String, ?> fields) {
        write("INFO", message, fields);
    }

    void fault(String message, @Nullable Throwable cause) {
        Map<String, Object> fields = metrics(Map.of("Faults", 1));
        if (cause != null) {
            fields.put(
                    "error",
                    cause instanceof BadInput
                            ? String.valueOf(cause.getMessage())
                            : Throwables.getStackTraceAsString(cause));
        }
        write("WARN", message, fields);
    }

    void count(String message, Map<String, Integer> counts) {
        info(message, metrics(counts));
    }

    /** The stack is the only dimension, since every combination of dimensions is billed as a metric. */
    private Map<String, Object> metrics(Map<String, Integer> counts) {
        Map<String, Object> directive = Map.of(
                "Namespace", "Idlewind",
                "Dimensions", List.of(List.of("Stack")),
                "Metrics",
                        counts.keySet().stream()
                                .map(name -> Map.of("Name", name, "Unit", "Count"))
                                .toList());
        Map<String, Object> fields = new LinkedHashMap<>(counts);
        fields.put("Stack", stack);
        fields.put("_aws", Map.of("Timestamp", Instant.now().toEpochMilli(), "CloudWatchMetrics", List.of(directive)));
        return fields;
    }

    private void write(String level, String message, Map<String, ?> fields) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("level", level);
        line.put("message", message);
        line.put("request_id", requestId);
        line.putAll(fields);
        out.println(Json.write(line));
    }
}
