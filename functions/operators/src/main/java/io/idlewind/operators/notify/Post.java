package io.idlewind.operators.notify;

import io.idlewind.api.Connection;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.Request;
import io.idlewind.api.hook.Response;
import io.idlewind.operators.http.HttpSession;
import java.util.Map;
import java.util.Optional;

/** Delivers a notification over HTTP. */
final class Post {
    private static final int TIMEOUT_SECONDS = 30;

    private Post() {}

    /** The connection's password, if that is a whole URL: a webhook's address is its secret. */
    static Optional<String> secretUrl(Connection connection) {
        return Optional.ofNullable(connection.password())
                .map(String::strip)
                .filter(text -> text.matches("https?://.*"));
    }

    /** A connection of the same name that leads to the URL and does not sign in. */
    static Connection at(String url, Connection connection, Map<String, Object> extra) {
        return new Connection(connection.id(), "http", url, null, null, null, connection.password(), extra);
    }

    static Response send(TaskContext task, Connection connection, Request request) {
        // A followed redirect would drop the body, and the notification would seem delivered.
        Map<String, Object> options = Map.of(
                "allow_redirects",
                false,
                "check_response",
                true,
                "timeout",
                connection.extra().getOrDefault("timeout", TIMEOUT_SECONDS));
        Response response = new HttpSession(task, connection, options).send(request);
        if (response.status() >= 300) {
            throw new TaskFailure(
                    connection + " answered with a redirect, status " + response.status() + "; give it the final URL");
        }
        task.log().info("Posted to " + connection);
        return response;
    }
}
