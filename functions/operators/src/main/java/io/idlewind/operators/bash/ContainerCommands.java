package io.idlewind.operators.bash;

import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.operators.process.Command;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps data out of the code in a container's command, as in {@code [sh, -c, "load {{ … }}"]}. An argument of its own
 * needs no quoting, since no shell reads it.
 */
public final class ContainerCommands {
    /** As a container's first word, such a name is an argument for its entry point and not the shell's own command. */
    private static final Set<String> BUILT_INS =
            Set.of("alias", "declare", "eval", "export", "let", "local", "read", "source", "test", "unset", "watch");

    private ContainerCommands() {}

    /** The overrides as plain JSON. Throws a {@code TaskFailure} if a command in them would run data. */
    public static @Nullable Object checked(String argument, @Nullable Object overrides) {
        return switch (overrides) {
            case CodeTree(var tree) -> checked(argument, tree);
            case List<?> list ->
                list.stream().map(item -> checked(argument, item)).toList();
            case Map<?, ?> map -> {
                // Kubernetes has the command's arguments apart from it.
                check(
                        argument,
                        Stream.concat(words(map.get("command")), words(map.get("args")))
                                .toList());
                Map<Object, @Nullable Object> plain = new LinkedHashMap<>();
                map.forEach((key, value) -> plain.put(key, checked(argument, value)));
                yield plain;
            }
            case Code code -> code.text();
            case null, default -> overrides;
        };
    }

    private static Stream<Code> words(@Nullable Object value) {
        Object list = value instanceof CodeTree tree ? tree.value() : value;
        return list instanceof List<?> items
                ? items.stream().map(item -> item instanceof Code code ? code : Code.of(String.valueOf(item)))
                : Stream.empty();
    }

    private static void check(String argument, List<Code> words) {
        Data data = new Data();
        List<String> line = new ArrayList<>();
        for (Code word : words) {
            line.add(data.mark(word, _ -> "a command in " + argument));
        }
        if (!line.isEmpty()) {
            String first = line.getFirst();
            if (first.matches("-\\w*c")) {
                line.addFirst("sh");
            } else if (BUILT_INS.contains(first) || first.indexOf(Data.EDGE) >= 0) {
                line.addFirst("entrypoint");
            }
            line.replaceAll(Command::quote);
            Commands.read(String.join(" ", line), data);
        }
    }
}
