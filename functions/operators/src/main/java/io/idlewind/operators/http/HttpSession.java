package io.idlewind.operators.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import io.idlewind.api.Connection;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.HttpHook;
import io.idlewind.api.hook.Request;
import io.idlewind.api.hook.Response;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link HttpHook}. It follows redirects itself, so that no header that may be a credential reaches another host. */
public final class HttpSession implements HttpHook {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<String> HARMLESS_HEADERS =
            Set.of("accept", "accept-encoding", "accept-language", "content-type", "range", "user-agent");
    private static final CharMatcher HEADER_TEXT = CharMatcher.inRange(' ', '~').or(CharMatcher.is('\t'));
    private static final int SHOWN_BODY_CHARS = 500;

    private final Connection connection;
    private final HttpOptions options;
    private final Trust trust;

    public HttpSession(TaskContext task, String connectionId) {
        this(task, connectionId, Map.of());
    }

    HttpSession(TaskContext task, String connectionId, Map<String, ?> extraOptions) {
        this(task, task.connection(connectionId), extraOptions);
    }

    /** For a connection that is worked out from another, as Slack's are. */
    public HttpSession(TaskContext task, Connection connection, Map<String, ?> extraOptions) {
        this(connection, extraOptions, () -> task.dag().folder());
        basicCredentials().ifPresent(task.log()::mask);
    }

    HttpSession(Connection connection, Map<String, ?> extraOptions, Supplier<Path> folder) {
        Map<String, @Nullable Object> merged = new HashMap<>(connection.extra());
        merged.keySet().retainAll(HttpOptions.NAMES);
        merged.putAll(extraOptions);
        try {
            options = HttpOptions.of(merged);
        } catch (IllegalArgumentException e) {
            throw new TaskFailure("cannot use " + connection + ": " + e.getMessage(), e);
        }
        this.connection = connection;
        trust = Trust.of(options.verify(), folder);
    }

    @Override
    public Response send(Request request) {
        Answer answer = exchange(request);
        return request.checked() ? check(request, answer) : answer;
    }

    /** Whether the answer is an error that the options do not excuse. */
    boolean isRefusal(Answer answer) {
        return options.checkResponse() && answer.status() >= 400;
    }

    Answer check(Request request, Answer answer) {
        if (isRefusal(answer)) {
            // Masked before it is cut, since nothing would know half a secret.
            String body = Ascii.truncate(withoutSecrets(answer.text()).strip(), SHOWN_BODY_CHARS, "…");
            throw failure(request, "the status is " + answer.status() + (body.isEmpty() ? "" : ": " + body));
        }
        return answer;
    }

    /** The answer, whatever its status. */
    Answer exchange(Request request) {
        try {
            return follow(request, Urls.resolve(connection, request));
        } catch (IOException e) {
            throw failure(request, reason(e));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw failure(request, "it was interrupted");
        }
    }

    private Answer follow(Request request, URI first) throws IOException, InterruptedException {
        URI url = first;
        String method = request.method();
        Map<String, String> headers = headers(request);
        byte[] body = body(request, headers);
        for (int redirects = 0; redirects <= options.maxRedirects(); redirects++) {
            Answer answer = Transport.exchange(
                    build(method, url, headers, body), trust, requireNonNullElse(request.timeout(), options.timeout()));
            String location = answer.headers().get("Location");
            if (!options.followRedirects() || location == null || !REDIRECTS.contains(answer.status())) {
                return answer;
            }
            URI next = Urls.redirect(url, location, connection);
            if (!Urls.sameOrigin(url, next) && !isUpgrade(url, next)) {
                headers.keySet().removeIf(name -> !HARMLESS_HEADERS.contains(name.toLowerCase(Locale.ROOT)));
            }
            // As in browsers and Python's requests, only 307 and 308 send the body again.
            if (answer.status() < 307) {
                boolean kept = method.equals("HEAD") || (answer.status() == 301 && !method.equals("POST"));
                method = kept ? method : "GET";
                body = new byte[0];
                headers.remove("Content-Type");
            }
            url = next;
        }
        throw failure(request, "it was redirected more than " + options.maxRedirects() + " times");
    }

    private static boolean isUpgrade(URI from, URI to) {
        return from.getPort() < 0 && Urls.sameOrigin(URI.create("https://" + from.getHost()), to);
    }

    private Map<String, String> headers(Request request) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Accept", "*/*");
        basicCredentials().ifPresent(credentials -> headers.put("Authorization", "Basic " + credentials));
        connection.extra().forEach((name, value) -> {
            if (value instanceof Map || value instanceof List) {
                if (!HttpOptions.NAMES.contains(name)) {
                    throw new TaskFailure(
                            "the extra " + name + " of " + connection + " is a header, so it must be text");
                }
            } else if (value != null && !HttpOptions.NAMES.contains(name)) {
                headers.put(name, value.toString());
            }
        });
        request.headers().forEach(header -> headers.put(header.getKey(), header.getValue()));
        return headers;
    }

    private Optional<String> basicCredentials() {
        return Optional.ofNullable(connection.login())
                .map(login -> login + ":" + requireNonNullElse(connection.password(), ""))
                .map(pair -> Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }

    private static byte[] body(Request request, Map<String, String> headers) {
        Object body = requireNonNullElse(request.body(), "");
        if (body instanceof byte[] bytes) {
            return bytes;
        }
        if (body instanceof String text) {
            return text.getBytes(UTF_8);
        }
        headers.putIfAbsent("Content-Type", "application/json");
        return JsonValues.write(body).getBytes(UTF_8);
    }

    private static HttpRequest build(String method, URI url, Map<String, String> headers, byte[] body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url);
        headers.forEach((name, value) -> {
            // Checked here, since the JDK's own message would repeat the value.
            if (!HEADER_TEXT.matchesAllOf(value)) {
                throw new TaskFailure("the header " + name + " holds a line break or a character outside ASCII;"
                        + " encode the value, or send it in the body");
            }
        });
        try {
            headers.forEach(request::header);
            return request.method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                    .build();
        } catch (IllegalArgumentException e) {
            throw new TaskFailure("the request cannot be sent: " + e.getMessage(), e);
        }
    }

    private static String reason(IOException e) {
        Throwable root = Throwables.getRootCause(e);
        if (root instanceof UnresolvedAddressException) {
            return "its host is not known";
        }
        return e instanceof ConnectException
                ? "its host cannot be reached, or nothing listens on that port"
                : requireNonNullElse(root.getMessage(), root.toString());
    }

    private TaskFailure failure(Request request, String reason) {
        return new TaskFailure(withoutSecrets(request.toString().strip() + " on " + connection + " failed: " + reason));
    }

    private String withoutSecrets(String text) {
        String password = connection.password();
        String masked = basicCredentials()
                .map(credentials -> text.replace(credentials, "***"))
                .orElse(text);
        return password == null ? masked : masked.replace(password, "***");
    }
}
