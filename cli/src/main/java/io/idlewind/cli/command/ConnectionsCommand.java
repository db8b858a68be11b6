package io.idlewind.cli.command;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.ConnectionCheck;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.secret.Connections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Add, get, list, delete, import and test connections. One is a URI or JSON, as in Airflow.",
        subcommands = ConnectionsCommand.Check.class,
        footer = {
            "%nExamples:",
            "  idlewind connections add warehouse       # asks for postgres://user:password@host/db",
            "  idlewind connections import connections.json --stack prod",
            "  idlewind connections test warehouse"
        })
final class ConnectionsCommand extends SecretsGroup {
    @Override
    Secrets.Kind kind() {
        return Secrets.Kind.CONNECTION;
    }

    @Override
    String toStored(String name, @Nullable Object value) {
        if (!(value instanceof String || value instanceof Map)) {
            throw new BadInput("connection '" + name + "' is neither a URI nor a JSON object; write it as one");
        }
        return Connections.toJson(Connections.parse(name, value instanceof String text ? text : Json.write(value)));
    }

    @Override
    String masked(String name, String stored) {
        return Json.write(requireNonNull(Sensitive.maskKeys(Json.read(toStored(name, stored), Map.class))));
    }

    @Command(
            name = "test",
            description = "Sign in with one from this machine, changing nothing. The exit status is 1 if that fails.")
    static final class Check extends Member {
        @Parameters(paramLabel = "NAME", description = "Its name.")
        String name;

        @Override
        int run(Terminal terminal, Secrets secrets) {
            Connection connection = Connections.parse(name, existing(secrets, name));
            ConnectionCheck check = ConnectionCheck.forType(connection.type())
                    .orElseThrow(() -> new BadInput("connections of type '" + connection.type()
                            + "' cannot be tested; run a task that uses it"));
            boolean works = true;
            String reply;
            try {
                reply = check.check(connection);
            } catch (TaskFailure e) {
                works = false;
                reply = String.valueOf(e.getMessage());
            }
            for (String secret : Connections.secretsOf(connection)) {
                reply = reply.replace(secret, Sensitive.MASK);
            }
            answer(
                    terminal,
                    new Fields().with("name", name).with("works", works).with("reply", reply),
                    works ? "It works" : "It failed",
                    stack == null ? ": " : " from this machine (the workers may reach other hosts): ",
                    reply);
            return works ? OK : FAILED;
        }
    }
}
