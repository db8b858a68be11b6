package io.idlewind.cli.command;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.ConnectionCheck;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.secret.Connections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Add, get, list, delete, import and test connections. One is a URI or JSON, as in Airflow.",
        subcommands = {
            ConnectionsCommand.AddConnection.class,
            SecretsGroup.Get.class,
            ConnectionsCommand.Listing.class,
            SecretsGroup.Delete.class,
            SecretsGroup.Import.class,
            ConnectionsCommand.Check.class
        },
        footer = {
            "%nExamples:",
            "  idlewind connections add warehouse       # asks for postgres://user:password@host/db",
            "  idlewind connections add rates --conn-type http --conn-host https://api.example.com",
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

    @Command(name = "add", aliases = "set", description = "Store one, or replace it: whole, or field by field.")
    static final class AddConnection extends Add {
        private final Map<String, String> fields = new LinkedHashMap<>();

        @Option(names = "--conn-uri", paramLabel = "URI", description = "The whole connection, as a URI.")
        @Nullable
        String uri;

        @Option(names = "--conn-json", paramLabel = "JSON", description = "The whole connection, as JSON.")
        @Nullable
        String object;

        @Option(names = "--conn-type", paramLabel = "TYPE", description = "Such as postgres, http or aws.")
        void type(String given) {
            fields.put("conn_type", given);
        }

        @Option(names = "--conn-host", paramLabel = "HOST", description = "Its host.")
        void host(String given) {
            fields.put("host", given);
        }

        @Option(names = "--conn-port", paramLabel = "N", description = "Its port.")
        void port(String given) {
            fields.put("port", given);
        }

        @Option(names = "--conn-schema", paramLabel = "NAME", description = "Its database, or its scheme for HTTP.")
        void schema(String given) {
            fields.put("schema", given);
        }

        @Option(names = "--conn-login", paramLabel = "NAME", description = "Its user.")
        void login(String given) {
            fields.put("login", given);
        }

        @Option(
                names = "--conn-password",
                paramLabel = "TEXT",
                description = "Its password, which the shell's history will keep.")
        void password(String given) {
            fields.put("password", given);
        }

        @Option(names = "--conn-extra", paramLabel = "JSON", description = "Its other settings.")
        void extra(String given) {
            fields.put("extra", given);
        }

        @Option(
                names = "--conn-description",
                paramLabel = "TEXT",
                description = "Accepted as in Airflow, and not stored.")
        @Nullable
        String description;

        @Override
        Optional<Object> given() {
            List<Object> ways = Stream.<@Nullable Object>of(value, uri, object, fields.isEmpty() ? null : fields)
                    .filter(Objects::nonNull)
                    .toList();
            if (ways.size() > 1) {
                throw new BadInput("give the connection in one way: VALUE, --conn-uri, --conn-json or its fields");
            }
            if (!fields.isEmpty() && !fields.containsKey("conn_type")) {
                throw new BadInput("a connection that is given field by field needs its type; give --conn-type");
            }
            return ways.stream().findFirst();
        }
    }

    @Command(name = "list", description = "List their names and types.")
    static final class Listing extends Member {
        @Override
        int run(Terminal terminal, Secrets secrets) {
            List<Fields> all = secrets.names(Secrets.Kind.CONNECTION).stream()
                    .map(name -> new Fields().with("name", name).with("conn_type", typeOf(name, secrets, terminal)))
                    .toList();
            Columns table = new Columns("NAME", "TYPE");
            all.forEach(connection -> table.add(connection.get("name"), connection.get("conn_type")));
            return list(terminal, all, table);
        }

        private @Nullable String typeOf(String name, Secrets secrets, Terminal terminal) {
            try {
                return Connections.parse(name, existing(secrets, name)).type();
            } catch (BadInput e) {
                terminal.note("warning: ", String.valueOf(e.getMessage()));
                return null;
            }
        }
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
