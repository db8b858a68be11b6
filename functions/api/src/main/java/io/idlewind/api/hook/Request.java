package io.idlewind.api.hook;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link HttpHook} sends. Each method that takes an argument gives a changed copy.
 *
 * @param endpoint what follows the connection's base URL. Put values from outside in {@link #query(String, Object)}.
 * @param body text, bytes, or anything else to send as JSON
 * @param timeout for the whole exchange; null for the connection's
 * @param checked whether a status of 400 or more is a failure
 */
public record Request(
        String method,
        String endpoint,
        List<Map.Entry<String, String>> query,
        List<Map.Entry<String, String>> headers,
        @Nullable Object body,
        @Nullable Duration timeout,
        boolean checked) {

    public static Request of(String method, String endpoint) {
        return new Request(method.toUpperCase(Locale.ROOT), endpoint, List.of(), List.of(), null, null, true);
    }

    public static Request get(String endpoint) {
        return of("GET", endpoint);
    }

    /** Adds a parameter to the query, encoded. */
    public Request query(String name, Object value) {
        return new Request(method, endpoint, plus(query, name, value), headers, body, timeout, checked);
    }

    /** Sets a header, in place of any of that name from the connection. */
    public Request header(String name, String value) {
        return new Request(method, endpoint, query, plus(headers, name, value), body, timeout, checked);
    }

    public Request body(Object content) {
        return new Request(method, endpoint, query, headers, content, timeout, checked);
    }

    /** A body of JSON: a record, map or list, or text that is JSON already. */
    public Request json(Object value) {
        return header("Content-Type", "application/json").body(value);
    }

    public Request timeout(Duration limit) {
        return new Request(method, endpoint, query, headers, body, limit, checked);
    }

    /** Returns the response whatever its status. */
    public Request unchecked() {
        return new Request(method, endpoint, query, headers, body, timeout, false);
    }

    /** Leaves out the query, headers and body, which may hold secrets. */
    @Override
    public String toString() {
        return method + " " + endpoint.replaceFirst("(?s)\\?.*", "");
    }

    private static List<Map.Entry<String, String>> plus(
            List<Map.Entry<String, String>> pairs, String name, Object value) {
        return Stream.concat(pairs.stream(), Stream.of(Map.entry(name, value.toString())))
                .toList();
    }
}
