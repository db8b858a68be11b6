package io.idlewind.operators.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.idlewind.api.TaskContext;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The end of a job's stream in CloudWatch Logs. */
public record LogTail(AwsApi logs, String group, String stream) {
    public static final int LINES = 100;

    /** The most that one page holds. */
    public static final int MOST_LINES = 10_000;

    /** A page may be empty although there are lines before it. */
    private static final int MOST_PAGES = 20;

    /** A null Region is the operator's own. */
    public static LogTail of(
            TaskContext task, AwsOperator operator, @Nullable String region, String group, String stream) {
        AwsOperator there =
                region == null ? operator : new AwsOperator.Of(operator.awsConnId(), region, operator.verify());
        return new LogTail(Service.LOGS.open(task, there), group, stream);
    }

    /** Runs something that only adds to the task's log. A log that cannot be read must not fail a job that succeeded. */
    public static void ifReadable(TaskContext task, Runnable copying) {
        try {
            copying.run();
        } catch (RuntimeException e) {
            task.log().info("Could not read the job's log: " + e.getMessage());
        }
    }

    /** Copies the last lines to the task's log, and returns them. A job that wrote nothing has no stream. */
    public List<String> copy(TaskContext task, int count) {
        List<String> lines = new ArrayList<>();
        String cursor = null;
        for (int pages = 0; pages < MOST_PAGES && lines.size() < count; pages++) {
            JsonNode page = logs.callIfFound(
                            "GetLogEvents",
                            Args.of("logGroupName", group)
                                    .and("logStreamName", stream)
                                    .and("startFromHead", false)
                                    .and("limit", Math.min(count - lines.size(), MOST_LINES))
                                    .and("nextToken", cursor))
                    .orElse(MissingNode.getInstance());
            lines.addAll(
                    0,
                    page.path("events")
                            .valueStream()
                            .map(event -> event.path("message").asText())
                            .toList());
            String earlier = page.path("nextBackwardToken").asText();
            if (earlier.isEmpty() || earlier.equals(cursor)) {
                break;
            }
            cursor = earlier;
        }
        task.log().info((lines.isEmpty() ? "Nothing is in " : "The end of ") + group + " " + stream);
        lines.forEach(line -> task.log().info("  " + line.stripTrailing()));
        return lines;
    }
}
