package io.idlewind.tests.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.cli.command.Commands;
import io.idlewind.cli.command.Session;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.Json;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The command line's code, run in this process on a home of its own. */
final class Cli {
    static final Path EXAMPLES = Path.of(System.getProperty("idlewind.root"), "examples");

    final Map<String, String> environment = new HashMap<>(System.getenv());

    record Result(int status, String out, String err) {
        /** The JSON of a command that must have succeeded. */
        JsonNode json() {
            assertThat(status).as(err + out).isZero();
            return Json.read(out, JsonNode.class);
        }

        String resultOf(String task) {
            return json().path("tasks")
                    .path(task)
                    .path("xcom")
                    .path("return_value")
                    .toString();
        }

        String stateOf(String task) {
            return json().path("tasks").path(task).path("state").asText();
        }
    }

    Cli(Path scratch) {
        environment.put("IDLEWIND_HOME", scratch.resolve(".idlewind").toString());
        environment.put("XDG_CACHE_HOME", scratch.resolve(".cache").toString());
    }

    /** Runs a command with --json. */
    Result call(Object... arguments) {
        return callWatched(new ByteArrayOutputStream(), arguments);
    }

    /** The same, with a standard error that another thread may read meanwhile. */
    Result callWatched(ByteArrayOutputStream err, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int status = Commands.execute(
                new Session(new Terminal(InputStream.nullInputStream(), out, err, "", environment), environment),
                Stream.concat(Arrays.stream(arguments).map(String::valueOf), Stream.of("--json"))
                        .toArray(String[]::new));
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
