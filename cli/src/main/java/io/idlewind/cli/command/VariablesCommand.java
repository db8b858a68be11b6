package io.idlewind.cli.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.port.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        description = "Add, get, list, delete and import variables.",
        subcommands = {
            SecretsGroup.Add.class,
            SecretsGroup.Get.class,
            VariablesCommand.Listing.class,
            SecretsGroup.Delete.class,
            SecretsGroup.Import.class
        },
        footer = {
            "%nExamples:",
            "  idlewind variables add region eu-west-1",
            "  idlewind variables add api_token < token.txt",
            "  idlewind variables import variables.json"
        })
final class VariablesCommand extends SecretsGroup {
    @Override
    Secrets.Kind kind() {
        return Secrets.Kind.VARIABLE;
    }

    @Override
    String toStored(String name, @Nullable Object value) {
        // This is how Airflow exports a variable that has a description.
        Object bare = value instanceof Map<?, ?> map && map.keySet().equals(Set.of("value", "description"))
                ? map.get("value")
                : value;
        return bare instanceof String text ? text : bare == null ? "null" : Json.write(bare);
    }

    @Override
    String masked(String name, String stored) {
        if (Sensitive.isName(name)) {
            return Sensitive.MASK;
        }
        try {
            Object value = Json.VALUES.readValue(stored, Object.class);
            Object masked = Sensitive.maskKeys(value);
            return masked == null || masked.equals(value) ? stored : Json.write(masked);
        } catch (JsonProcessingException notJson) {
            return stored;
        }
    }

    @Command(name = "list", description = "List their names.")
    static final class Listing extends Member {
        @Override
        int run(Terminal terminal, Secrets secrets) {
            List<String> names = secrets.names(Secrets.Kind.VARIABLE);
            Columns table = new Columns("NAME");
            names.forEach(table::add);
            return list(
                    terminal,
                    names.stream().map(name -> new Fields().with("name", name)).toList(),
                    table);
        }
    }
}
