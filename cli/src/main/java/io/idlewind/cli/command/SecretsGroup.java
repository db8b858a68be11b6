package io.idlewind.cli.command;

import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.Requests;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.port.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The commands that variables and connections share. */
abstract class SecretsGroup extends Group {
    abstract Secrets.Kind kind();

    /** The text to store for a value from a file or the keyboard. Throws {@link BadInput} if it is not one. */
    abstract String toStored(String name, @Nullable Object value);

    /** The stored text with its secrets masked. */
    abstract String masked(String name, String stored);

    /** One of those commands. */
    abstract static class Member extends InstallationAction {
        @ParentCommand
        SecretsGroup group;

        @Override
        protected final int run(Terminal terminal, Installation installation) {
            return run(terminal, installation.engine().ports().secrets());
        }

        abstract int run(Terminal terminal, Secrets secrets);

        final String noun() {
            return group.kind().name().toLowerCase(Locale.ROOT);
        }

        final String existing(Secrets secrets, String name) {
            return secrets.get(group.kind(), Requests.name("a " + noun(), name))
                    .orElseThrow(() -> new BadInput(
                            "there is no " + noun() + " '" + name + "'; `idlewind " + noun() + "s list` shows them"));
        }

        final void store(Terminal terminal, Secrets secrets, String name, String text) {
            secrets.put(group.kind(), name, text);
            if (!secrets.get(group.kind(), name).orElse(text).equals(text)) {
                terminal.note(
                        "warning: the environment also sets ", noun(), " '", name, "', and comes before the store");
            }
        }
    }

    @Command(name = "add", aliases = "set", description = "Store one, or replace it.")
    static class Add extends Member {
        @Parameters(index = "0", paramLabel = "NAME", description = "Its name.")
        String name;

        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "VALUE",
                description = {
                    "A variable's text, or a connection's URI or JSON.",
                    "Leave it out for a secret: it is then asked for, or read from standard input."
                })
        @Nullable
        String value;

        /** The value, if the command line has it. */
        Optional<Object> given() {
            return Optional.ofNullable(value);
        }

        @Override
        final int run(Terminal terminal, Secrets secrets) {
            Requests.name("a " + noun(), name);
            store(
                    terminal,
                    secrets,
                    name,
                    group.toStored(name, given().orElseGet(() -> Inputs.secret(name, terminal))));
            return answer(terminal, new Fields().with("stored", List.of(name)), "Stored ", noun(), " ", name);
        }
    }

    @Command(name = "get", description = "Print one, with its secrets masked.")
    static final class Get extends Member {
        @Parameters(paramLabel = "NAME", description = "Its name.")
        String name;

        @Option(names = "--show", description = "Print its secrets too.")
        boolean show;

        @Override
        int run(Terminal terminal, Secrets secrets) {
            String stored = existing(secrets, name);
            String text = show ? stored : group.masked(name, stored);
            if (json) {
                terminal.json(new Fields().with("name", name).with("value", text));
            } else {
                terminal.printExactly(text);
            }
            return OK;
        }
    }

    @Command(name = "delete", description = "Delete one.")
    static final class Delete extends Member {
        @Parameters(paramLabel = "NAME", description = "Its name.")
        String name;

        @Override
        int run(Terminal terminal, Secrets secrets) {
            if (!secrets.delete(group.kind(), Requests.name("a " + noun(), name))) {
                existing(secrets, name);
                throw new BadInput(
                        noun() + " '" + name + "' comes from the environment, not the store; unset it there");
            }
            return answer(terminal, new Fields().with("deleted", name), "Deleted ", noun(), " ", name);
        }
    }

    @Command(
            name = "import",
            description = "Store all those in a JSON file, as Airflow exports it. Any fault stores none.")
    static final class Import extends Member {
        @Parameters(paramLabel = "FILE", description = "The file, or - for standard input.")
        String file;

        @Option(names = "--overwrite", description = "Replace those that exist with other values.")
        boolean overwrite;

        @Override
        int run(Terminal terminal, Secrets secrets) {
            Map<String, String> entries = new LinkedHashMap<>();
            List<String> faults = new ArrayList<>();
            Requests.object(file, Inputs.read(file, terminal)).forEach((name, value) -> {
                try {
                    String text = group.toStored(Requests.name("a " + noun(), name), value);
                    if (!overwrite
                            && !secrets.get(group.kind(), name).orElse(text).equals(text)) {
                        throw new BadInput(
                                noun() + " '" + name + "' exists with another value; give --overwrite to replace it");
                    }
                    entries.put(name, text);
                } catch (BadInput e) {
                    faults.add(file + ": " + e.getMessage());
                }
            });
            if (!faults.isEmpty()) {
                throw new BadInput(String.join("\n", faults));
            }
            entries.forEach((name, text) -> store(terminal, secrets, name, text));
            return answer(
                    terminal,
                    new Fields().with("stored", entries.keySet()),
                    "Stored ",
                    Words.count(entries.size(), noun()));
        }
    }
}
