package io.idlewind.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.io.ByteSource;
import io.idlewind.cli.control.Fields;
import io.idlewind.engine.common.Json;
import java.io.UncheckedIOException;

/** An HTTP response. */
record Reply(int status, String type, ByteSource body) {
    Reply(int status, String type, byte[] body) {
        this(status, type, ByteSource.wrap(body));
    }

    static Reply json(Fields fields) {
        return json(200, fields);
    }

    static Reply text(String text) {
        return new Reply(200, "text/plain; charset=utf-8", text.getBytes(UTF_8));
    }

    /** In the same shape as a command's errors under {@code --json}. */
    static Reply error(int status, Exception cause) {
        String message = requireNonNullElse(cause.getMessage(), cause.toString());
        return json(status, new Fields().with("errors", message.lines().toList()));
    }

    private static Reply json(int status, Fields fields) {
        try {
            return new Reply(status, "application/json", Json.VALUES.writeValueAsBytes(fields));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
