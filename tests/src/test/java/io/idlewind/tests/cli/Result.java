package io.idlewind.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.cli.command.Commands;
import io.idlewind.cli.command.Session;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.function.Function;

/** What a command printed, and its exit status. */
public record Result(int status, String out, String err) {
    /** Runs a command in this process, with no terminal. */
    public static Result of(Function<Terminal, Session> session, String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, "", Map.of());
        int status = Commands.execute(session.apply(terminal), arguments);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    public Result expect(int wanted) {
        assertThat(status).as("the exit status, after:%n%s%s", out, err).isEqualTo(wanted);
        return this;
    }

    public JsonNode json() {
        return Json.read(out, JsonNode.class);
    }

    /** The text at a JSON pointer. */
    public String at(String pointer) {
        return json().at(pointer).asText();
    }
}
