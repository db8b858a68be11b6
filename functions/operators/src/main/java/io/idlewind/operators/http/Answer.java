package io.idlewind.operators.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.net.MediaType;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.Response;
import io.idlewind.operators.call.Attributes;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.TreeMap;

/** A response, read to its end. */
final class Answer implements Response {
    private final HttpResponse<?> head;
    private final byte[] body;

    Answer(HttpResponse<?> head, byte[] body) {
        this.head = head;
        this.body = body;
    }

    @Override
    public int status() {
        return head.statusCode();
    }

    @Override
    public String url() {
        return head.uri().toString();
    }

    @Override
    public Map<String, String> headers() {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        head.headers().map().forEach((name, values) -> headers.put(name, String.join(", ", values)));
        return headers;
    }

    @Override
    public byte[] bytes() {
        return body;
    }

    @Override
    public String text() {
        return new String(body, charset());
    }

    @Override
    public <T> T json(Class<T> type) {
        try {
            return charset().equals(UTF_8)
                    ? JsonValues.MAPPER.readValue(body, type)
                    : JsonValues.MAPPER.readValue(text(), type);
        } catch (IOException e) {
            String reason = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new TaskFailure("the response is not JSON for a " + type.getSimpleName() + ": " + reason, e);
        }
    }

    /** For a function that expects the response object of Python's requests. */
    Attributes attributes() {
        return new Attributes(Map.of(
                "status_code", status(), "ok", status() < 400, "url", url(), "headers", headers(), "text", text()));
    }

    private Charset charset() {
        try {
            return head.headers()
                    .firstValue("Content-Type")
                    .flatMap(type -> MediaType.parse(type).charset().toJavaUtil())
                    .orElse(UTF_8);
        } catch (IllegalArgumentException | IllegalStateException unreadable) {
            return UTF_8;
        }
    }
}
