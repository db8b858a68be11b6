package io.idlewind.api.hook;

import io.idlewind.api.TaskFailure;

/**
 * A web service. The connection gives the base URL, basic authentication from its login and password, and headers from
 * its extras. No answer, or a status of 400 or more, is a {@link TaskFailure} that names the connection.
 *
 * <pre>{@code
 * HttpHook api = task.hook(HttpHook.class, "rates");
 * Rates rates = api.send(Request.get("v1/rates").query("day", task.run().day())).json(Rates.class);
 * }</pre>
 */
public interface HttpHook {
    Response send(Request request);

    default Response get(String endpoint) {
        return send(Request.get(endpoint));
    }

    /** Posts a record, map or list as JSON. */
    default Response post(String endpoint, Object json) {
        return send(Request.of("POST", endpoint).json(json));
    }
}
