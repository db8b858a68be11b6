package io.idlewind.operators.notify;

import io.idlewind.api.Alert;
import io.idlewind.api.Aliases;
import io.idlewind.api.Connection;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.Times;
import io.idlewind.api.hook.Request;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Posts JSON to a web service.")
public record WebhookNotifier(
        @Doc("The connection that gives the URL, sign-in and headers. A URL that is a secret can be its password.")
        @Aliases("conn_id")
        @Default("webhook_default")
        String httpConnId,

        @Doc("The body; by default, what happened, with the ids of the DAG, run and task.") @Templated @Nullable
        Map<String, Object> json,

        @Doc("Headers besides the connection's.") @Templated @Default("{}")
        Map<String, String> headers)
        implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) {
        Request request = Request.of("POST", "").json(json == null ? event(task) : json);
        for (Map.Entry<String, String> header : headers.entrySet()) {
            request = request.header(header.getKey(), header.getValue());
        }
        Connection connection = task.connection(httpConnId);
        Post.send(
                task,
                Post.secretUrl(connection)
                        .map(url -> Post.at(url, connection, connection.extra()))
                        .orElse(connection),
                request);
        return Outcome.done();
    }

    private static Map<String, @Nullable Object> event(TaskContext task) {
        Optional<Alert> alert = task.alert();
        Map<String, @Nullable Object> event = new LinkedHashMap<>();
        event.put(
                "event",
                alert.map(told -> told.kind().name().toLowerCase(Locale.ROOT)).orElse("task"));
        event.put("dag_id", task.dag().id());
        event.put("run_id", task.run().runId());
        event.put("logical_date", Times.format(task.run().logicalDate()));
        event.put(
                "task_id",
                alert.isPresent() ? alert.get().taskId() : task.task().id());
        if (task.task().mapIndex() >= 0) {
            event.put("map_index", task.task().mapIndex());
        }
        event.put("summary", Wording.summary(task).text());
        event.put("reason", alert.map(Alert::reason).orElse(""));
        return event;
    }
}
