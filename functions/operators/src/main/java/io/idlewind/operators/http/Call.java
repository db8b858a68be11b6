package io.idlewind.operators.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The arguments that the HTTP operator and sensor share, made into a request in which data stays data.
 *
 * @param data null, text, a list or a map
 * @param requestKwargs {@code json} and {@code params}, as for Python's requests
 */
record Call(
        String method,
        Code endpoint,
        @Nullable Object data,
        Map<String, ?> headers,
        Map<String, ?> extraOptions,
        Map<String, ?> requestKwargs) {

    static final String CONN_ID = "The connection that gives the base URL, the login and default headers.";
    static final String ENDPOINT = "What follows the connection's base URL.";
    static final String HEADERS = "Headers to send besides the connection's.";
    static final String OPTIONS = "Any of timeout, verify, allow_redirects, max_redirects and check_response.";
    static final String KWARGS = "json, for a JSON body, and params, for the query.";

    private static final String FORM = "application/x-www-form-urlencoded";

    /** Refuses options that would have no effect. */
    static void validate(Map<String, ?> extraOptions, Map<String, ?> requestKwargs) {
        HttpOptions.of(extraOptions);
        if (!Set.of("json", "params").containsAll(requestKwargs.keySet())) {
            throw new IllegalArgumentException("request_kwargs takes only json and params");
        }
    }

    Request request() {
        Request request = Request.of(method, Urls.endpoint(endpoint));
        String contentType = "";
        for (Map.Entry<String, ?> header : headers.entrySet()) {
            if (header.getValue() != null) {
                request = request.header(header.getKey(), header.getValue().toString());
                contentType = header.getKey().equalsIgnoreCase("Content-Type")
                        ? header.getValue().toString()
                        : contentType;
            }
        }
        request = withQuery(request, requestKwargs.get("params"));
        Object json = requestKwargs.get("json");
        if (json != null) {
            request =
                    contentType.isEmpty() ? request.json(JsonValues.write(json)) : request.body(JsonValues.write(json));
        }
        if (request.method().equals("GET") || request.method().equals("HEAD")) {
            return withQuery(request, data);
        }
        if (data == null || (data instanceof Map<?, ?> map && map.isEmpty())) {
            return request;
        }
        if (json != null) {
            throw new TaskFailure("data and request_kwargs' json are both a body; give one of them");
        }
        return withBody(request, data, contentType.toLowerCase(Locale.ROOT));
    }

    /** The call for the next page: maps are merged, and anything else is replaced. */
    Call next(Map<?, ?> changes) {
        if (!Set.of("endpoint", "data", "headers", "extra_options").containsAll(changes.keySet())) {
            throw new TaskFailure("pagination_function may return only endpoint, data, headers and extra_options");
        }
        Object nextData = changes.get("data");
        return new Call(
                method,
                changes.get("endpoint") instanceof String text ? Code.of(text) : endpoint,
                data instanceof Map<?, ?> map && nextData instanceof Map
                        ? merge(map, nextData)
                        : nextData == null ? data : nextData,
                merge(headers, changes.get("headers")),
                merge(extraOptions, changes.get("extra_options")),
                requestKwargs);
    }

    private static Map<String, ?> merge(Map<?, ?> base, @Nullable Object changes) {
        Map<String, @Nullable Object> merged = new LinkedHashMap<>();
        base.forEach((key, value) -> merged.put(String.valueOf(key), value));
        if (changes instanceof Map<?, ?> map) {
            map.forEach((key, value) -> merged.put(
                    String.valueOf(key),
                    base.get(key) instanceof Map<?, ?> inner && value instanceof Map ? merge(inner, value) : value));
        }
        return merged;
    }

    private static Request withQuery(Request request, @Nullable Object parameters) {
        String query = parameters == null ? "" : form(parameters);
        if (query.isEmpty()) {
            return request;
        }
        String endpoint = request.endpoint().replaceFirst("#.*", "");
        return new Request(
                request.method(),
                endpoint + (endpoint.contains("?") ? "&" : "?") + query,
                request.query(),
                request.headers(),
                request.body(),
                request.timeout(),
                request.checked());
    }

    private static Request withBody(Request request, Object data, String contentType) {
        if (data instanceof List || (data instanceof Map && contentType.contains("json"))) {
            return request.body(data);
        }
        if (data instanceof Map) {
            return (contentType.isEmpty() ? request.header("Content-Type", FORM) : request).body(form(data));
        }
        // A body that is one value and nothing else has no syntax of the author's to break out of.
        if (!(data instanceof Code code)
                || code.pieces().stream()
                        .allMatch(piece -> piece.text().isBlank()
                                || piece.text().equals(code.text().strip()))) {
            return request.body(data.toString());
        }
        return request.body(
                contentType.contains("json") ? json(code) : contentType.contains(FORM) ? Urls.form(code) : code.text());
    }

    /** As Python's requests does: a list repeats its key, and a null leaves it out. */
    private static String form(Object parameters) {
        return switch (parameters) {
            case List<?> _ -> throw new TaskFailure("the parameters of a query must be a map or text");
            case Map<?, ?> map -> {
                List<Map.Entry<String, String>> pairs = new ArrayList<>();
                map.forEach((key, value) -> (value instanceof List<?> list ? list.stream() : Stream.of(value))
                        .filter(Objects::nonNull)
                        .forEach(item -> pairs.add(Map.entry(String.valueOf(key), text(item)))));
                yield Urls.form(pairs);
            }
            case Code code -> Urls.form(code);
            default -> parameters.toString();
        };
    }

    private static String text(Object value) {
        return switch (value) {
            case Map<?, ?> _, List<?> _ -> JsonValues.write(value);
            case Boolean truth -> truth ? "True" : "False";
            default -> value.toString();
        };
    }

    /** Data inside a string is escaped. Outside one it must be whole JSON values. */
    private static String json(Code text) {
        StringBuilder json = new StringBuilder();
        boolean inString = false;
        boolean escaped = false;
        for (Code.Piece piece : text.pieces()) {
            if (!piece.data()) {
                for (int i = 0; i < piece.text().length(); i++) {
                    inString ^= piece.text().charAt(i) == '"' && !escaped;
                    escaped = piece.text().charAt(i) == '\\' && !escaped;
                }
                json.append(piece.text());
            } else if (escaped || !(inString || areValues(piece.text()))) {
                throw new TaskFailure("a value from conf, XCom or an event would be read as the syntax of the JSON"
                        + " body; put it in double quotes, write `| tojson` after it, or make data a map");
            } else if (inString) {
                JsonStringEncoder.getInstance().quoteAsString(piece.text(), json);
            } else {
                json.append(piece.text());
            }
        }
        return json.toString();
    }

    private static boolean areValues(String text) {
        try {
            return JsonValues.MAPPER.readTree("[" + text + "]").isArray();
        } catch (JsonProcessingException _) {
            return false;
        }
    }
}
