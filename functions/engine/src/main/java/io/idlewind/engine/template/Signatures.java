package io.idlewind.engine.template;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names and parameters of a family of functions, written as {@code upper zfill(width) format(*)}. */
final class Signatures {
    private static final Pattern SIGNATURE = Pattern.compile("([^\\s(]+)(?:\\(([^)]*)\\))?");

    private final Map<String, List<String>> parameters = new HashMap<>();

    Signatures(String signatures) {
        for (Matcher found = SIGNATURE.matcher(signatures); found.find(); ) {
            parameters.put(
                    found.group(1),
                    found.group(2) == null ? List.of() : List.of(found.group(2).split(", ")));
        }
    }

    boolean has(String name) {
        return parameters.containsKey(name);
    }

    Args bind(String name, Args args) {
        return args.bind(name, requireNonNull(parameters.get(name)));
    }

    /** The named function, or null if the family has none. Its body gets bound arguments with no marks. */
    @Nullable
    Builtin function(String name, Function<Args, Object> body) {
        return has(name) ? new Builtin(name, false, args -> body.apply(bind(name, args))) : null;
    }

    /** The same, for a body that takes marked arguments and marks its own result. */
    @Nullable
    Builtin trackingFunction(String name, Function<Args, Object> body) {
        return has(name) ? new Builtin(name, true, args -> body.apply(bind(name, args))) : null;
    }

    /** For the default arm of a switch over a family's names. */
    static IllegalStateException unhandled(String name) {
        return new IllegalStateException(name + " has a signature and no body");
    }
}
